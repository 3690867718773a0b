import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { digest } from "./hash.ts";

/** Draws uniformly from [0, 1). */
export type Random = () => number;

/** Each purpose gets its own stream, so that a draw added for one purpose changes no other. */
export function createRandom(seed: number, ...purpose: (string | number)[]): Random {
  const generator = xoroshiro128plus(Number.parseInt(digest(JSON.stringify([seed, ...purpose])).slice(0, 8), 16) | 0);
  generator.jump();
  return () => uniformFloat64(generator);
}

/** An integer in [0, bound). */
export function randomIndex(random: Random, bound: number): number {
  return Math.floor(random() * bound);
}

export function pick<T>(random: Random, items: ArrayLike<T>): T {
  return items[randomIndex(random, items.length)];
}

/** A standard normal value (Box-Muller). */
export function randomNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Up to `count` of the items, without replacement, in random order (Fisher-Yates). */
export function draw<T>(random: Random, items: Iterable<T>, count: number): T[] {
  const pool = [...items];
  const size = Math.min(count, pool.length);
  for (let i = 0; i < size; i++) {
    const j = i + randomIndex(random, pool.length - i);
    [pool[i], pool[j]] = [pool[j], pool[i]];
  }
  pool.length = size;
  return pool;
}

export function shuffled<T>(random: Random, items: Iterable<T>): T[] {
  return draw(random, items, Number.POSITIVE_INFINITY);
}
