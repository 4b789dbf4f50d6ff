// How the names of a 10x folder's three files end.

export const MATRIX_NAME = /(matrix)?\.mtx(\.gz)?$/i;
export const BARCODES_NAME = /barcodes\.(tsv|txt)(\.gz)?$/i;
export const FEATURES_NAME = /(features|genes)\.(tsv|txt)(\.gz)?$/i;
