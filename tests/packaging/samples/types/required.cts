// In a .cts file this becomes a require().
import { loadTokenizer, type TextInput, type Tokenizer } from "scitok";

export const loading: Promise<Tokenizer<TextInput>> = loadTokenizer("esm2");
