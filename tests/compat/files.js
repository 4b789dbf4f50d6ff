// Made-up input files, by name.
import { gzipSync } from "node:zlib";

const DNA = ">chr1 soft-masked\nACGTacgtACGTTGCA\nNNGGCTAACC\n>empty\n>chr2\nTTGACA\n";

export const FILES = {
  "dna.fa": DNA,
  "dna.fa.gz": gzipSync(DNA),
  "reads.fq": "@r1 first\nACGTAC\n+\nIIIIII\n@r2\nGGNTA\n+\nIIIII\n",
  "cut.fq": "@r1\nACGTAC\n+\nIII",
  "gene.gb":
    "LOCUS       GENE1  12 bp    DNA\nACCESSION   X00001\nVERSION     X00001.2\nORIGIN\n        1 acgtacgttg ca\n//\n",
  "proteins.fa": '>P1 a kinase\nMKTAYIAKQR\n>é"2\nMKJTAYIAKQRQISF\n',
  "protein.fa": ">P1\nMKTAYIAKQR\n",
  "scan.csv": "mutant,score\nK2A,-0.5\nK2A:A4G,\n",
  "sites.vcf": "##fileformat=VCFv4.3\nchr1\t2\trs1\tC\tT,CAA\t.\tPASS\t.\nchr2\t3\t.\tGA\tG\t.\tlow\t.\n",
  "regions.bed": "chr1\t2\t20\tfirst\t0\t-\nchr2\t0\t5\tsecond\t0\t+\n",
  "molecules.smi": "CCO ethanol\nc1ccccc1Cl chlorobenzene\n",
  "lines.txt": "MKTAYIAK\n\nQISFVKSH\n",
  "proteins.csv": "id,sequence,score\nP1,MKTAYIAK,0.5\nP2,,1\nP3,QISFVKSH,2\n",
  "chains.tsv": "name\theavy\tlight\nab1\tEVQLVESG\tDIQMTQSP\nab2\tQVQLQESG\tEIVLTQSP\n",
  "tpm.tsv": "gene_id\tliver\tlung\nENSG00000000003.15\t12\t0\nENSG00000000419.13\t0.5\t300\n",
  "genes.txt": "ENSG00000000419\nENSG00000000005\nENSG00000000003\n",
};
