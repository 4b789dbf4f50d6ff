// Tables in which a column, a header or a cell is easily mistaken: `[text, kind, records]`, a record as "id=sequence".
// A fourth item holds the counts that the reader tells, if there are any.

const PROTEINS = ["a=MKTAYIAKQR", "b=GGSLLEAK"];
const DRUGS_AND_TARGETS = "Drug_ID,Drug,Target_ID,Target,Y\nD1,CCO,P1,MKTAYIAKQR,1\nD2,CCN,P1,MKTAYIAKQR,2\n";
const GENES = "id,cds,translation\na,ATGAAAACCGCGTAT,MKTAYIAKQR\nb,ATGGGCTCTCTGCTG,GGSLLEAK\n";
const STRANDS = "id,first,second\na,ACGTTGCA,ACGUUGCA\n";

export const CHOICES = {
  "a source beside the sequence": [
    "name,sequence_source,seq\na,NCBI,MKTAYIAKQR\nb,PDB,GGSLLEAK\n",
    "protein",
    PROTEINS,
  ],
  "a source that could be a peptide": [
    "name,source_sequence,x\na,ENA,MKTAYIAKQR\nb,PIR,GGSLLEAK\n",
    "protein",
    PROTEINS,
  ],
  "words under a header that names sequences": [
    "id,target_seq,variant_sequence_column\na,MKTAYIAKQR,variant\nb,GGSLLEAK,variant\n",
    "protein",
    PROTEINS,
  ],
  "classes in capitals": ["id,split,x\na,TRAINING,MKTAYIAKQR\nb,TRAINING,GGSLLEAK\n", "protein", PROTEINS],
  "words that are spelt as bases": [
    "split,species,x\ntrain,human,GATTACAG\ntrain,human,TTGCAGTC\n",
    "dna",
    ["1=GATTACAG", "2=TTGCAGTC"],
  ],
  "no header that is known, and no numbers": [
    "guide,set\nGATTACAG,test\nTTGCAGTC,valid\n",
    "dna",
    ["1=GATTACAG", "2=TTGCAGTC"],
  ],
  "peptides that are spelt as bases": ["sequence,y\nCASSYSGNTAY,1\n", "protein", ["1=CASSYSGNTAY"]],
  "a header that could be a dipeptide": [
    "VH,set\nEVQLVESGGG,test\nQVQLVQSGAE,valid\n",
    "protein",
    ["1=EVQLVESGGG", "2=QVQLVQSGAE"],
  ],
  "a drug and its target, for proteins": [
    "SMILES,Target Sequence,Label\nCCN,MKKFFDSRREQ,1\n",
    "protein",
    ["1=MKKFFDSRREQ"],
  ],
  "a drug and its target, for molecules": ["SMILES,Target Sequence,Label\nCCN,MKKFFDSRREQ,1\n", "molecule", ["1=CCN"]],
  "a name for each, for proteins": [DRUGS_AND_TARGETS, "protein", ["P1=MKTAYIAKQR", "P1=MKTAYIAKQR"]],
  "a name for each, for molecules": [DRUGS_AND_TARGETS, "molecule", ["D1=CCO", "D2=CCN"]],
  "a gene and its protein, for proteins": [GENES, "protein", PROTEINS],
  "a gene and its protein, for DNA": [GENES, "dna", ["a=ATGAAAACCGCGTAT", "b=ATGGGCTCTCTGCTG"]],
  "bases under the plainest header, for proteins": ["sequence,protein\nATGAAAACC,MKT\n", "protein", ["1=MKT"]],
  "DNA and RNA, for DNA": [STRANDS, "dna", ["a=ACGTTGCA"]],
  "DNA and RNA, for RNA": [STRANDS, "rna", ["a=ACGUUGCA"]],
  "alleles beside their context": ["id,ref,alt,context\nrs1,A,G,ACGTACGTAC\n", "dna", ["rs1=ACGTACGTAC"]],
  "a mutant beside the wild type": [
    "target_seq,mutated_sequence\nMKTAYIAKQR,MATAYIAKQR\n",
    "protein",
    ["1=MATAYIAKQR"],
  ],
  "a prompt beside its molecule": ["id,smiles,q\na,CCO,Name <mol>CCO</mol>\n", "text", ["a=Name <mol>CCO</mol>"]],
  "a header that is no sequence's word": [
    "Drug_ID,Drug,Y\nethanol,CCO,-4.1\nacetic acid,CC(=O)O,-5.2\n",
    "molecule",
    ["ethanol=CCO", "acetic acid=CC(=O)O"],
  ],
  "the header seq": ["seq,label\nACGTACGT,1\nGGCCAATT,0\n", "dna", ["1=ACGTACGT", "2=GGCCAATT"]],
  "a header that could be a peptide": ["HEAVY,Y\nEVQLVESGGG,1\n", "protein", ["1=EVQLVESGGG"]],
  "headers in capitals": ["ENTRY,TRANSLATION\na,MKTAYIAKQR\nb,GGSLLEAK\n", "protein", PROTEINS],
  "no header, and a header's word in a name": [
    "N\tsee reaction 2\nc1ccccc1\tm2\n",
    "molecule",
    ["see reaction 2=N", "m2=c1ccccc1"],
  ],
  "no header under Excel's separator line": [
    "sep=,\nCCO,m1,0.5\nCCN,m2,1\n",
    "molecule",
    ["m1=CCO", "m2=CCN"],
    { "skipped-lines": 1 },
  ],
  "a header's word in a note": ["n,note,seq\n1,partial sequence,MKT\n2,GAPDH,MAA\n", undefined, ["1=MKT", "2=MAA"]],
  "empty last cells": [
    ",seq,score,km\n0,MKT,0.1,\n1,MKA,0.2,\n2,MKC,0.3,5\n3,MKD,0.3,5\n",
    "protein",
    ["0=MKT", "1=MKA", "2=MKC", "3=MKD"],
  ],
  "R's header, one cell short": ['"smiles"\t"y"\n"a"\t"CCO"\t1\n"b"\t"CCN"\t0\n', "molecule", ["a=CCO", "b=CCN"]],
  "ids first": ["702\tCCO\n176\tCC(=O)O\n241\tc1ccccc1\n", "molecule", ["702=CCO", "176=CC(=O)O", "241=c1ccccc1"]],
  "ids first, after which comes a space": ["CHEMBL1 CCO\nCHEMBL2  CCN\n", "molecule", ["CHEMBL1=CCO", "CHEMBL2=CCN"]],
  "ids that could be atoms": ["B\tCCO\nC\tCCN\n", "molecule", ["B=CCO", "C=CCN"]],
  "no header": ["CCO,m1,0.5\nCC(=O)O,m2,1.5\n", "molecule", ["m1=CCO", "m2=CC(=O)O"]],
  "no header, and labels that are no names": ["MKTAYIAKQR,1\nGGSLLEAK,0\n", "protein", ["1=MKTAYIAKQR", "2=GGSLLEAK"]],
  "no header, and no molecule in the first row": [
    "m1,NaN,0.5\nm2,CCO,1\n",
    "molecule",
    ["m1=", "m2=CCO"],
    { "missing-values": 1 },
  ],
  "regions with their sequences": ["chr1\t10\t18\tACGTACGT\n", "dna", ["chr1=ACGTACGT"]],
  "molecules that are mostly not valid": ["smiles,y\nC==C,1\nCC(C,0\n", "molecule", ["1=C==C", "2=CC(C"]],
  "one column under mol": ["mol\nCCO\nCC(=O)O\n", "molecule", ["1=CCO", "2=CC(=O)O"]],
  "one column of bases that could be atoms": ["AAA\nCNNC\n", "dna", ["1=AAA", "2=CNNC"]],
  "one column under any word": ["epitope\nSIINFEKL\nGILGFVFTL\n", "protein", ["1=SIINFEKL", "2=GILGFVFTL"]],
  "one column that begins in lower case": ["mktayiakqr\nSIINFEKL\n", "protein", ["1=mktayiakqr", "2=SIINFEKL"]],
  "one column of prompts with commas": [
    "prompt\nIs <mol>C</mol> a gas, or not?\n",
    "text",
    ["1=Is <mol>C</mol> a gas, or not?"],
    { "skipped-lines": 1 },
  ],
  "an id that is repeated": [
    "assay_chembl_id,canonical_smiles,molecule_chembl_id\nCHEMBL99,CCO,CHEMBL1\nCHEMBL99,CCN,CHEMBL2\n",
    "molecule",
    ["CHEMBL1=CCO", "CHEMBL2=CCN"],
  ],
  "replicates that share their id": ["id,smiles,run_id\na,CCO,1\na,CCO,2\n", "molecule", ["a=CCO", "a=CCO"]],
  "a reaction without reactants first": [">>CCO\nCCO\nCCN\n", "molecule", ["1=>>CCO", "2=CCO", "3=CCN"]],
  "a quoted word in a cell": [
    'Entry\tProtein names\tSequence\nP00001\t"Odd" protein\tMKTAY\n',
    "protein",
    ["P00001=MKTAY"],
  ],
  "a quoted word in a name": [
    'name\tsmiles\n"a" or "b"\tCCO\n"c ""d"""\tCCN\n',
    "molecule",
    ['"a" or "b"=CCO', 'c "d"=CCN'],
  ],
};

export const NOT_SEQUENCES = {
  "CXSMILES in a cell": [
    "smiles\tid\nC[C@H](N)C(=O)O |&1:1|\tm1\nC[C@H](N)C(=O)O\tm2\n",
    "molecule",
    ["m1=C[C@H](N)C(=O)O", "m2=C[C@H](N)C(=O)O"],
    { cxsmiles: 1 },
  ],
  "CXSMILES before a name": [
    "C[C@H](N)C(=O)O |&1:1|\tm1\nC[C@H](N)CO |&1:1| m2\n",
    "molecule",
    ["m1=C[C@H](N)C(=O)O", "m2=C[C@H](N)CO"],
    { cxsmiles: 2 },
  ],
  "CXSMILES that holds separators": [
    "smiles\nCCO |&1:1,2|\nCC* |$;;R1$|\n",
    "molecule",
    ["1=CCO", "2=CC*"],
    { cxsmiles: 2 },
  ],
  "markers of missing molecules": [
    "smiles,id\nCCO,a\nNaN,b\nnan,c\nN/A,d\n#N/A,e\nNone,f\nNULL,g\nNA,h\n",
    "molecule",
    ["a=CCO", "b=", "c=", "d=", "e=", "f=", "g=", "h="],
    { "missing-values": 7 },
  ],
  "markers in a .smi file": ["NaN a\nCCO b\n#N/A c\n", "molecule", ["a=", "b=CCO", "c="], { "missing-values": 2 }],
  "a marker that is also a peptide": [
    "id,sequence\na,MKTAY\nb,NA\nc,None\n",
    "protein",
    ["a=MKTAY", "b=NA", "c="],
    { "missing-values": 1 },
  ],
  "markers among long proteins": [
    "id,VH\na,QVQLVQSGAEVKKPG\nb,ND\nc,NA\nd,-\ne,n.d.\nf,EVQLVESGGGLVQPG\n",
    "protein",
    ["a=QVQLVQSGAEVKKPG", "b=", "c=", "d=", "e=", "f=EVQLVESGGGLVQPG"],
    { "missing-values": 4 },
  ],
  "BioMart's placeholder": [
    "Peptide\tGene ID\nMKTAYIAKQR\ta\nSequence unavailable\tb\n",
    "protein",
    ["a=MKTAYIAKQR", "b="],
    { "missing-values": 1 },
  ],
  "QIIME's row of types": [
    "id\tsequence\n#q2:types\tcategorical\na\tGATTACA\n",
    "dna",
    ["a=GATTACA"],
    { "skipped-lines": 1 },
  ],
  "markers among dipeptides": ["peptide\nAY\nND\nNA\n", "protein", ["1=AY", "2=ND", "3=NA"]],
  "a marker among bases": [
    "ACGTACGTAC\nNA\nGGCCAATTGG\n",
    "dna",
    ["1=ACGTACGTAC", "2=", "3=GGCCAATTGG"],
    { "missing-values": 1 },
  ],
  "overlapping k-mers": [
    "sequence\tlabel\nGATTAC ATTACA TTACAG\t1\nAAAAAA AAAAAA\t0\n",
    "dna",
    ["1=GATTACAG", "2=AAAAAAA"],
    { kmers: 2 },
  ],
  "lines of k-mers": ["GAT ATT TTA TAC ACA\nCCG CGT GTA TAG\n", "dna", ["1=GATTACA", "2=CCGTAG"], { kmers: 2 }],
  "structures under their lines": [
    "GGGAAACCC\n(((...))) ( -1.20)\nAAAA\n....\n",
    "rna",
    ["1=GGGAAACCC", "2=AAAA"],
    { structures: 2 },
  ],
  "PubChem's rows of types and units": [
    "PUBCHEM_RESULT_TAG,PUBCHEM_EXT_DATASOURCE_SMILES,Potency\nRESULT_TYPE,,FLOAT\nRESULT_UNIT,,MICROMOLAR\n1,CCO,\n2,CC(=O)O,1.5\n",
    "molecule",
    ["1=CCO", "2=CC(=O)O"],
    { "skipped-lines": 2 },
  ],
  "empty rows": ["id,sequence\n\na,MKT\n,\nb,MA\n,\n\n", "protein", ["a=MKT", "b=MA"], { "empty-rows": 3 }],
  "empty lines": ["\nMKT\n\nMA\n\n", "protein", ["1=MKT", "2=MA"], { "empty-rows": 1 }],
  "a title and a second header": [
    "My run,\nid,seq\na,MKT\nid,seq\nb,MA\n",
    "protein",
    ["a=MKT", "b=MA"],
    { "skipped-lines": 2 },
  ],
  "insertions in an alignment": [
    ">query\nMKTAY\n>hit\nMK-ggAY\n",
    "protein",
    ["query=MKTAY", "hit=MK-AY"],
    { insertions: 1 },
  ],
  "a closing NUL": [">query\nMKTAY\n>hit\nMK-AY\n\0", "protein", ["query=MKTAY", "hit=MK-AY"], {}],
};
