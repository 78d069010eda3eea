// Does the talking, when the app asks this page to. voice.py is the other end. Until this says that it can be
// heard, the tablet or the computer goes on speaking.

var Voice = (function () {
  "use strict";

  var REPORT_MS = 1000;
  var AFTER_CANCEL_MS = 60; // Chrome drops a line that follows a cancel too closely
  var SILENCE = "UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQIAAACAgA==";
  var PLAIN_VOICES = /^(Samantha|Daniel|Karen|Moira|Tessa|Rishi)\b/; // Apple lists its joke voices first

  var self = { follow: follow, allow: allow, advice: advice, onChange: null };
  var synthesis = window.speechSynthesis, player = window.Audio ? new Audio() : null;
  var name = Math.random().toString(36).slice(2);
  var cue = null, allowed = false, failed = {};
  var begun = "", said = "", saying = null; // `saying` holds an utterance, which might else be collected

  // Only a voice on this device: the others send each line to a server.
  function localVoice() {
    var voices = (synthesis ? synthesis.getVoices() : []).filter(function (voice) {
      return voice.localService && /^en([-_]|$)/i.test(voice.lang);
    });
    return voices.filter(function (voice) { return PLAIN_VOICES.test(voice.name); })[0] || voices[0];
  }

  // Its own voice, or else the computer's recordings.
  function means() {
    if (!failed.own && localVoice()) return "own";
    return !failed.recorded && cue.recorded && player && player.canPlayType("audio/wav") ? "recorded" : "";
  }

  function advice() {
    if (!cue || (cue.page && cue.page !== name)) return "";
    if (!means()) return "This screen cannot speak, so the voice stays where it was.";
    return allowed ? "" : "Press OK, or click, to let this screen speak.";
  }

  // From inside a key press or a click: a browser makes no sound until it has been asked to there.
  function allow() {
    if (!allowed) {
      if (synthesis) synthesis.speak(new SpeechSynthesisUtterance(""));
      if (player) play(SILENCE, function () {});
    }
    allowed = true;
    failed = {};
    report();
  }

  function report() {
    if (!cue) return;
    var query = "?secret=" + Watch.secret + "&page=" + name + "&able=" + !!(allowed && means()) + "&said=" + said;
    if (allowed || cue.page === name) Watch.request("POST", "/voice" + query, function () {});
    self.onChange();
  }

  // Null while the app is away, or wants no voice from a TV.
  function follow(latest) {
    cue = latest;
    if (!cue) begun = said = "";
    if (!cue || cue.page !== name || !cue.text) return hush();
    if (cue.line === begun) return;
    var waitMs = saying ? AFTER_CANCEL_MS : 0;
    hush();
    var line = (saying = { name: cue.line, text: cue.text, means: means() });
    begun = cue.line;
    setTimeout(function () { if (saying === line) (line.means === "own" ? utter : fetchAndPlay)(line); }, waitMs);
  }

  function utter(line) {
    var voice = localVoice();
    if (!voice) return finish(line, "failed"); // the browser's own choice might be a server's
    line.utterance = new SpeechSynthesisUtterance(line.text);
    line.utterance.voice = voice;
    line.utterance.lang = voice.lang.replace("_", "-"); // Android goes by this, and not by the voice
    line.utterance.rate = 1.1;
    line.utterance.onend = line.utterance.onerror = function (event) { finish(line, event.error); };
    synthesis.speak(line.utterance);
  }

  function fetchAndPlay(line) {
    Watch.request("GET", "/line?secret=" + Watch.secret + "&line=" + line.name, function (status, reply) {
      if (saying !== line) return;
      if (reply && reply.wav) play(reply.wav, function (error) { finish(line, error); });
      else finish(line, status === 503 ? "failed" : "");
    });
  }

  function play(wav, done) {
    player.onended = function () { done(""); };
    player.onerror = function () { done("failed"); };
    player.src = "data:audio/wav;base64," + wav;
    var promise = player.play();
    if (promise) promise.then(null, function (error) { done(error.name === "NotAllowedError" ? "not-allowed" : "failed"); });
  }

  function finish(line, error) {
    if (saying !== line) return;
    saying = null;
    if (error === "not-allowed") allowed = false;
    else if (error && error !== "interrupted" && error !== "canceled") failed[line.means] = true;
    else said = line.name;
    if (failed[line.means] && means()) {
      begun = "";
      follow(cue);
    }
    report();
  }

  function hush() {
    var line = saying;
    saying = null;
    if (line && line.means === "own") synthesis.cancel();
    else if (line && player) player.pause();
  }

  setInterval(report, REPORT_MS);
  if (synthesis) synthesis.getVoices(); // which starts them loading
  return self;
})();
