/** A file in the file store. Its id is the time at which it was opened, a dash, and a fingerprint of its content. */
export interface FileRef {
  id: string;
  name: string;
}

export const fileId = (fingerprint: string): string => `${Date.now()}-${fingerprint}`;
export const fingerprintIn = ({ id }: Pick<FileRef, "id">): string => id.slice(id.indexOf("-") + 1);
export const timeIn = (id: string): number => parseInt(id);
