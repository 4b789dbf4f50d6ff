// Which models the picker and the table list.
import { canRead, KIND_NAMES, type Tab, tabFor } from "../catalog/tabs.js";
import { type Choice, isAmong, modelNameOf, type Offer, OFFERS } from "../catalog/tokenizers.js";
import { type AddedModel, describeOrigin } from "./added.js";

const offerOf = (model: AddedModel): Offer => ({
  ...model,
  title: modelNameOf(model.choice),
  description: describeOrigin(model),
});

function groupOf({ choice, kind, needsFiles }: Offer, tab: Tab): string {
  if (tabFor(kind) !== tab) return "For other input";
  if (needsFiles) return "With your copy of its files";
  if (choice.origin === "hub") return "From the hub";
  return tab === "dna" ? `${KIND_NAMES[kind]}, built in` : "Built in";
}

const LATE_GROUPS = ["From the hub", "With your copy of its files", "For other input"];

const simplified = (text: string): string => text.toLowerCase().replace(/[-_\s]/g, "");

/** Every word must be found. A search also looks among the models for other input. */
export function groupedOffers(tab: Tab, added: AddedModel[], search: string): [group: string, offers: Offer[]][] {
  const words = search.split(/\s+/).map(simplified).filter(Boolean);
  const nameIn = ({ title, choice }: Offer): string => `${simplified(title)} ${simplified(choice.source)}`;
  const hasWords = (text: string): boolean => words.every((word) => text.includes(word));
  const isFound = (offer: Offer): boolean =>
    canRead(offer.kind, tab) && hasWords(`${nameIn(offer)} ${offer.kind} ${simplified(offer.description)}`);
  const rank = (offer: Offer): number => (hasWords(nameIn(offer)) ? 0 : 1);
  const found = (offers: Offer[]): Offer[] =>
    offers.filter(isFound).sort((a, b) => rank(a) - rank(b) || a.title.localeCompare(b.title, "en"));

  const own = added.map(({ choice }) => choice);
  const groups = new Map([["Added by you", found(added.map(offerOf))]]);
  for (const offer of found(OFFERS)) {
    if (isAmong(offer.choice, own) || (words.length === 0 && tabFor(offer.kind) !== tab)) continue;
    groups.set(groupOf(offer, tab), [...(groups.get(groupOf(offer, tab)) ?? []), offer]);
  }
  // Models of one family are named alike, so "ChemBERTa-77M" leads to ChemBERTa.
  const family = search.replace(/[-_\s]+[^-_\s]*$/, "");
  if ([...groups.values()].flat().length === 0 && family !== search && !search.includes("/"))
    return groupedOffers(tab, added, family).map(([group, offers]) => [
      group.replace(/^(?!Near)/, "Near names: "),
      offers,
    ]);
  const best = (offers: Offer[]): number => Math.min(...offers.map(rank));
  return [...groups]
    .filter(([, offers]) => offers.length > 0)
    .sort(([a, ofA], [b, ofB]) => best(ofA) - best(ofB) || LATE_GROUPS.indexOf(a) - LATE_GROUPS.indexOf(b));
}

export const hubOffersFor = (tab: Tab): Offer[] =>
  OFFERS.filter(({ choice, kind }) => choice.origin === "hub" && tabFor(kind) === tab);

/** The chosen models, those that were added for this kind of input, and all that are built in for it. */
export function candidatesFor(tab: Tab, chosen: Choice[], added: AddedModel[]): Choice[] {
  const builtIn = OFFERS.filter(({ choice, needsFiles }) => choice.origin === "preset" && !needsFiles);
  const others = [...added, ...builtIn].filter(({ kind }) => tabFor(kind) === tab).map(({ choice }) => choice);
  return [...chosen, ...others].filter((choice, index, all) => !isAmong(choice, all.slice(0, index)));
}
