/** @typedef {""|"robot"|"giant"|"radio"} Effect */

/**
 * Join two nodes through a voice's effect. None makes a clip much louder or softer, or delays its start.
 * @param {Effect} effect
 * @param {AudioNode} input
 * @param {AudioNode} output
 * @returns {() => void} Takes it apart again.
 */
export function connectThrough(effect, input, output) {
  const { context } = input;
  const hum = effect === "robot" ? new OscillatorNode(context, { frequency: 55 }) : undefined;
  let last = input;
  if (hum) {
    // A voice multiplied by a low hum buzzes, and very short echoes make it ring like a tin.
    const buzz = new GainNode(context, { gain: 0.5 });
    hum.connect(new GainNode(context, { gain: 0.5 })).connect(buzz.gain);
    hum.start();
    last = echoing(input.connect(buzz), [0.007, 0.014], 0.5, 0.85);
  } else if (effect === "giant") {
    const chest = new BiquadFilterNode(context, { type: "lowshelf", frequency: 220, gain: 5 });
    last = echoing(input.connect(chest), [0.06, 0.13], 0.18, 0.7);
  } else if (effect === "radio") {
    const curve = Float32Array.from({ length: 257 }, (_, place) => 0.9 * Math.tanh(1.6 * (place / 128 - 1)));
    last = input
      .connect(new BiquadFilterNode(context, { type: "highpass", frequency: 320 }))
      .connect(new BiquadFilterNode(context, { type: "lowpass", frequency: 3600 }))
      .connect(new WaveShaperNode(context, { curve }));
  }
  last.connect(output);
  return () => {
    hum?.stop();
    last.disconnect();
  };
}

/**
 * @param {AudioNode} input
 * @param {number[]} delays In seconds.
 * @param {number} strength Of each echo.
 * @param {number} gain Of the whole.
 */
function echoing(input, delays, strength, gain) {
  const { context } = input;
  const mix = input.connect(new GainNode(context, { gain }));
  const echoes = new GainNode(context, { gain: strength });
  for (const delayTime of delays) input.connect(new DelayNode(context, { delayTime })).connect(echoes);
  echoes.connect(mix);
  return mix;
}
