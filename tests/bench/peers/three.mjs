// The curves workload on three.js's interpolants, which are its fastest way to sample keys.
// usage: node --single-threaded three.mjs FOLDER_WITH_NODE_MODULES cubic|weighted|linear
import { pathToFileURL } from "node:url";

const [folder, kind] = process.argv.slice(2);
const three = await import(pathToFileURL(`${folder}/node_modules/three/build/three.module.js`));

const CURVES = 10000;
const KEYS = 100;
const [OUT_WEIGHT, IN_WEIGHT] = kind === "weighted" ? [0.2, 0.4] : [1 / 3, 1 / 3];

function noise(a, b) {
  let x = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca77) + 1;
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
}

function makeTrack(curve) {
  const column = (entry) => Float32Array.from({ length: KEYS }, (_, k) => entry(k));
  const times = column((k) => 0.2 * (k + 0.8 * noise(curve, 3 * k)));
  const values = column((k) => 2 * noise(curve, 3 * k + 1) - 1);
  if (kind === "linear") return new three.NumberKeyframeTrack(".x", times, values, three.InterpolateLinear);

  // A handle is a point (time, value), part of the way to the neighbouring key.
  const handles = (toward, weight) => {
    const points = new Float32Array(2 * KEYS);
    for (let k = 0; k < KEYS; k++) {
      const reach = weight * ((times[k + toward] ?? times[k]) - times[k]);
      points.set([times[k] + reach, values[k] + reach * (10 * noise(curve, 3 * k + 2) - 5)], 2 * k);
    }
    return points;
  };
  const track = new three.NumberKeyframeTrack(".x", times, values, three.InterpolateBezier);
  track.settings = { inTangents: handles(-1, IN_WEIGHT), outTangents: handles(1, OUT_WEIGHT) };
  return track;
}

const scratch = new Float32Array(1);
const interpolants = Array.from({ length: CURVES }, (_, curve) => makeTrack(curve).createInterpolant(scratch));
const results = new Float64Array(CURVES);

function show(frame) {
  const time = frame / 60;
  for (let i = 0; i < CURVES; i++) results[i] = interpolants[i].evaluate(time)[0];
}

function timeRow(motion, frames) {
  let best = Infinity;
  for (let round = 0; round < 5; round++) {
    const start = process.hrtime.bigint();
    for (const frame of frames) show(frame);
    best = Math.min(best, Number(process.hrtime.bigint() - start) / frames.length / CURVES);
  }
  show(100);
  console.log(JSON.stringify({ row: `${kind}-${motion}`, ns: best, sum: results.reduce((a, b) => a + b) }));
}

timeRow("forward", Array.from({ length: 300 }, (_, i) => 12 + i));
timeRow("scrubbing", Array.from({ length: 100 }, (_, i) => 12 + Math.floor(1176 * noise(i, 999))));
