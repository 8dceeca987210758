import { IntList } from '../arrays';

/** Tokens grouped by a key. Groups are numbered in order of first sight; -1 is a token left out. */
export interface Grouping {
  groupOfToken: Int32Array;
  firstTokens: Int32Array;
}

/** Groups by one key, below `keyCount`. */
export function groupByKey(keys: Int32Array, keyCount: number): Grouping {
  const groupOfKey = new Int32Array(keyCount).fill(-1);
  const groupOfToken = new Int32Array(keys.length);
  const firstTokens = new IntList();
  for (let token = 0; token < keys.length; token++) {
    const key = keys[token];
    if (key >= 0 && groupOfKey[key] < 0) {
      groupOfKey[key] = firstTokens.length;
      firstTokens.push(token);
    }
    groupOfToken[token] = key < 0 ? -1 : groupOfKey[key];
  }
  return { groupOfToken, firstTokens: firstTokens.toArray() };
}

/** Splits each group further by a second key. */
export function refine({ groupOfToken: outer }: Pick<Grouping, 'groupOfToken'>, keys: Int32Array): Grouping {
  const bits = Math.max(4, Math.ceil(Math.log2(keys.length * 1.5)));
  const mask = 2 ** bits - 1;
  // Open addressing. A slot holds a group's first token, plus one.
  const slots = new Int32Array(mask + 1);
  const groupOfToken = new Int32Array(keys.length);
  const firstTokens = new IntList();
  for (let token = 0; token < keys.length; token++) {
    const group = outer[token];
    const key = keys[token];
    if (group < 0) {
      groupOfToken[token] = -1;
      continue;
    }
    let slot = Math.imul(Math.imul(group, 0x2c1b3c6d) ^ key, 0x9e3779b1) >>> (32 - bits);
    let first = slots[slot] - 1;
    while (first >= 0 && (outer[first] !== group || keys[first] !== key)) {
      slot = (slot + 1) & mask;
      first = slots[slot] - 1;
    }
    if (first >= 0) groupOfToken[token] = groupOfToken[first];
    else {
      slots[slot] = token + 1;
      groupOfToken[token] = firstTokens.length;
      firstTokens.push(token);
    }
  }
  return { groupOfToken, firstTokens: firstTokens.toArray() };
}
