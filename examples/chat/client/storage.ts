import { createIndexedDbStorage } from 'use-a2ui/storage';

export const storage = createIndexedDbStorage();
