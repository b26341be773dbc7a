// A clip from the microphone, as the WAV file that the program's recogniser takes.

const SAMPLE_RATE = 16_000;
const HEADER_BYTES = 44;

/**
 * Opens the microphone, and rejects as `getUserMedia` does.
 * @returns {Promise<() => Promise<Blob | null>>} Ends the recording. Null is one with no sound in it.
 */
export async function record() {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
  const recorder = new MediaRecorder(stream);
  /** @type {Promise<Blob>} */
  const recorded = new Promise((resolve) => {
    recorder.ondataavailable = ({ data }) => resolve(data);
  });
  recorder.start();

  return async () => {
    recorder.stop();
    const bytes = await (await recorded).arrayBuffer();
    for (const track of stream.getTracks()) track.stop();
    // Decoding resamples to the rate of its context.
    const decoding = new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes);
    return decoding.then(
      (sound) => wav(sound.getChannelData(0)),
      () => null,
    );
  };
}

/** @param {Float32Array} samples */
function wav(samples) {
  const pcm = Int16Array.from(samples, (sample) => Math.min(Math.max(sample, -1), 1) * 0x7fff);
  const fileBytes = HEADER_BYTES + pcm.byteLength;
  // Plain PCM and one channel; the rate in samples and in bytes; 2 bytes and 16 bits a sample.
  const format = [
    Uint16Array.of(1, 1),
    Uint32Array.of(SAMPLE_RATE, 2 * SAMPLE_RATE),
    Uint16Array.of(2, 16),
  ];
  return new Blob(
    [
      "RIFF",
      Uint32Array.of(fileBytes - 8),
      "WAVEfmt ",
      Uint32Array.of(16),
      ...format,
      "data",
      Uint32Array.of(pcm.byteLength),
      pcm,
    ],
    { type: "audio/wav" },
  );
}
