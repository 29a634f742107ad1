// The curves workload on three.js's interpolants, which are its fastest way to sample keys, and the
// actions workload on its mixer.
// usage: node --single-threaded three.mjs FOLDER_WITH_NODE_MODULES cubic|weighted|linear|vec3|quat|actions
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

const PARTS = { vec3: 3, quat: 4 }[kind] ?? 1;

function makeTupleTrack(curve, times) {
  const values = Array.from({ length: KEYS }, (_, k) => {
    const parts = Array.from({ length: PARTS }, (_, i) => 2 * noise(curve + i, 3 * k + 1) - 1);
    return kind === "quat" ? parts.map((part) => part / Math.hypot(...parts)) : parts;
  });
  return new (kind === "quat" ? three.QuaternionKeyframeTrack : three.VectorKeyframeTrack)(".x", times, values.flat());
}

function makeTrack(curve) {
  const column = (entry) => Float32Array.from({ length: KEYS }, (_, k) => entry(k));
  const times = column((k) => 0.2 * (k + 0.8 * noise(curve, 3 * k)));
  if (PARTS > 1) return makeTupleTrack(curve, times);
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

function timeSteps(frames, show) {
  let best = Infinity;
  for (let round = 0; round < 5; round++) {
    const start = process.hrtime.bigint();
    for (const frame of frames) show(frame);
    best = Math.min(best, Number(process.hrtime.bigint() - start) / frames.length / CURVES);
  }
  return best;
}

const forward = Array.from({ length: 300 }, (_, i) => 12 + i);
const scrubbing = Array.from({ length: 100 }, (_, i) => 12 + Math.floor(1176 * noise(i, 999)));
const report = (row, ns, values) => console.log(JSON.stringify({ row, ns, sum: values.reduce((a, b) => a + b) }));

function timeCurves() {
  const scratch = new Float32Array(PARTS);
  const interpolants = Array.from({ length: CURVES }, (_, curve) => makeTrack(curve).createInterpolant(scratch));
  const results = new Float64Array(CURVES);
  const show = (frame) => {
    const time = frame / 60;
    for (let i = 0; i < CURVES; i++) results[i] = interpolants[i].evaluate(time)[0];
  };

  for (const [motion, frames] of Object.entries({ forward, backward: forward.toReversed(), scrubbing })) {
    const ns = timeSteps(frames, show);
    show(100);
    report(`${kind}-${motion}`, ns, PARTS > 1 ? results.map(Math.abs) : results);
  }
}

function timeActions() {
  const mixer = new three.AnimationMixer(new three.Object3D());
  const objects = Array.from({ length: CURVES }, () => new three.Object3D());

  objects.forEach((object, i) => {
    const track = new three.VectorKeyframeTrack(".position", [0, 1 + noise(i, 0)], [0, 0, 0, noise(i, 1), 1, 2]);
    mixer.clipAction(new three.AnimationClip("", -1, [track]), object).play();
  });
  const ns = timeSteps(forward, () => mixer.update(1 / 60));
  report("actions", ns, objects.map((object) => object.position.x));
}

if (kind === "actions") timeActions();
else timeCurves();
