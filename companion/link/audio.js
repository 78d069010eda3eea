// The tablet's voice and sounds. audio.py is the other end. Until this says what can be heard, the computer
// does the talking.

// Apple lists joke voices first, and may call every one of them the default.
const PLAIN_VOICES = /^(Samantha|Daniel|Karen|Moira|Tessa|Rishi)\b/;
const SPEECH_RATE = 1.1;
const AFTER_CANCEL_MS = 60; // Chrome drops a line that follows a cancel too closely

const synthesis = window.speechSynthesis;
let mixer = null;
let speechAllowed = false; // by a tap, and until a line fails
let utterance = null; // held, or it may be collected before it ends
let nextLine;
let cancelledAt = -Infinity;
let toldAudible = null; // on this connection

// Only a voice on this device: the others send each line to a server.
function localVoice() {
  const tag = (voice) => voice.lang.replace("_", "-").toLowerCase();
  const merit = (voice) =>
    4 * PLAIN_VOICES.test(voice.name) + 2 * (tag(voice) === navigator.language.toLowerCase()) + voice.default;
  const voices = (synthesis?.getVoices() ?? []).filter((voice) => voice.localService && /^en\b/.test(tag(voice)));
  return voices.sort((a, b) => merit(b) - merit(a))[0];
}

// At every beat too, since voices load late and not every browser says when.
function tellAudible() {
  const now = { kind: "audible", speech: speechAllowed && !!localVoice(), sounds: mixer?.state === "running" };
  if (!drawn || JSON.stringify(now) === toldAudible) return;
  toldAudible = JSON.stringify(now);
  send(now);
}

// A browser makes no sound until it has been asked to from inside a tap, and iOS asks again after a sleep.
function allowAudio() {
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // or iOS's silent switch mutes it
  if (window.AudioContext) mixer ??= Object.assign(new AudioContext(), { onstatechange: tellAudible });
  mixer?.resume().catch(() => {});
  if (synthesis && !speechAllowed) synthesis.speak(lineOf(""));
  speechAllowed = true;
  tellAudible();
}

function lineOf(text) {
  const [line, voice] = [new SpeechSynthesisUtterance(text), localVoice()];
  return voice ? Object.assign(line, { voice, lang: voice.lang.replace("_", "-"), rate: SPEECH_RATE }) : line;
}

function speak({ line, text }) {
  hush();
  const mine = (utterance = lineOf(text));
  mine.onend = mine.onerror = ({ error }) => {
    if (utterance !== mine) return;
    utterance = null;
    if (error && error !== "interrupted" && error !== "canceled") {
      speechAllowed = false;
      tellAudible();
    } else send({ kind: "said", line });
  };
  if (!mine.voice) return tellAudible();
  nextLine = setTimeout(() => synthesis.speak(mine), cancelledAt + AFTER_CANCEL_MS - performance.now());
}

function hush() {
  clearTimeout(nextLine);
  if (!utterance) return;
  utterance = null;
  cancelledAt = performance.now();
  synthesis.cancel();
}

async function playSound(wav) {
  if (mixer?.state !== "running") return; // it would be played later, out of its time
  const source = new AudioBufferSourceNode(mixer, { buffer: await mixer.decodeAudioData(wav.slice().buffer) });
  source.connect(mixer.destination);
  source.start();
}

function forgetAudio() {
  hush();
  toldAudible = null;
}

addEventListener("click", allowAudio, true);
synthesis?.getVoices(); // which starts them loading
