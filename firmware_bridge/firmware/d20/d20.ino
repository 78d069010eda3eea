// An electronic d20 for an Arduino Uno or Nano: a button from D2 to ground and, optionally,
// an MPU-6050 on A4 and A5. It speaks version 1 of the protocol in docs/reference/dice-protocol.md.

#include <Arduino.h>
#include <avr/sleep.h>

#include "button.h"
#include "faces.h"
#include "generator.h"
#include "lines.h"
#include "motion.h"
#include "sensor.h"
#include "stored.h"

const uint8_t BUTTON_PIN = 2;
const uint16_t SILENCE_MS = 6000;
const uint8_t TOKEN_DIGITS = 8;
const char UNASKED[] = "00000000";

Button button(BUTTON_PIN);
Faces faces;
Generator generator;
LineReader reader;
Motion motion;
Sensor sensor;

// The latest request. Its roll is kept, so that a repeated ASK gets the same answer.
struct {
  char token[TOKEN_DIGITS + 1];
  uint8_t sides;
  uint8_t value;  // 0 until it is rolled
  bool armed;
} request;

// Whether the gesture under way began after the request did. An earlier one must not answer it.
bool pressCounts, motionCounts;
uint32_t heardAtMs;
volatile uint16_t edgeAtUs;

void noteEdge() { edgeAtUs = micros(); }

bool readsFaces() { return stored::facesMode() && sensor.present() && faces.complete(); }

void sendHello() { LineWriter().add("HELLO 1 d20").send(); }

void sendRoll(const char *token, uint8_t sides, uint8_t value) {
  LineWriter().add("ROLL").add(token).number(sides).number(value).send();
}

void sendError(const char *reason) { LineWriter().add("ERR").add(reason).send(); }

void onAsk(const char *token, uint8_t sides) {
  bool wellFormed = strlen(token) == TOKEN_DIGITS && strspn(token, "0123456789ABCDEFabcdef") == TOKEN_DIGITS;
  if (!wellFormed || !strcmp(token, UNASKED) || sides < 2) return;
  if (strcmp(token, request.token)) {
    strcpy(request.token, token);
    request.sides = sides;
    request.value = 0;
    request.armed = false;
  }
  if (request.value) {
    sendRoll(request.token, request.sides, request.value);
  } else if (!request.armed) {
    request.armed = true;
    pressCounts = motionCounts = false;
  }
}

void onMode(const char *name) {
  bool wantsFaces = !strcmp(name, "faces");
  if (!wantsFaces && strcmp(name, "shake")) return sendError("mode");
  if (wantsFaces && !sensor.present()) return sendError("nosensor");
  if (wantsFaces && !faces.complete()) {
    char reason[sizeof "untaught-255"] = "untaught-";
    utoa(faces.firstUntaught(), reason + strlen(reason), 10);
    return sendError(reason);
  }
  stored::setFacesMode(wantsFaces);
  LineWriter().add("OK MODE").add(name).send();
}

void onTeach(uint8_t face) {
  if (face < 1 || face > FACE_COUNT) return sendError("face");
  if (!sensor.present()) return sendError("nosensor");
  if (!motion.resting()) return sendError("moving");
  if (!faces.teach(face, motion.up())) return sendError("unturned");
  LineWriter().add("OK TEACH").number(face).send();
}

void onMessage(const Message &message) {
  heardAtMs = millis();
  generator.stir(micros());
  if (message.is("HI", 0)) sendHello();
  if (message.is("ASK", 2)) onAsk(message.words[1], message.number(2));
  if (message.is("CANCEL", 1) && !strcmp(message.words[1], request.token)) request.armed = false;
  if (message.is("MODE", 1)) onMode(message.words[1]);
  if (message.is("TEACH", 1)) onTeach(message.number(1));
}

void answer(uint8_t sides, uint8_t value) {
  request.sides = sides;
  request.value = value;
  request.armed = false;
  sendRoll(request.token, sides, value);
}

void rollGenerator(bool counts) {
  if (counts && request.armed) {
    answer(request.sides, generator.roll(request.sides));
  } else {
    sendRoll(UNASKED, FACE_COUNT, generator.roll(FACE_COUNT));
  }
}

void readUpperFace() {
  bool asked = motionCounts && request.armed;
  uint8_t face = faces.upper(motion.up());
  if (face && asked) answer(FACE_COUNT, face);
  if (face && !asked) sendRoll(UNASKED, FACE_COUNT, face);
  if (!face && asked) LineWriter().add("COCKED").add(request.token).send();
}

void watchButton() {
  Button::Change change = button.poll(millis());
  if (change == Button::TOUCHED) pressCounts = request.armed;
  // A thrown die may land on its own button.
  if (change == Button::PRESSED && !readsFaces()) {
    generator.stir(edgeAtUs);
    rollGenerator(pressCounts);
  }
}

void watchSensor() {
  Sample sample;
  if (!sensor.poll(millis(), sample)) return;
  generator.stir(sample.noise);
  Motion::Change change = motion.follow(sample, readsFaces());
  if (change == Motion::BEGAN) motionCounts = request.armed;
  if (change == Motion::SHAKEN) rollGenerator(motionCounts);
  if (change == Motion::LANDED) readUpperFace();
}

void setup() {
  pinMode(LED_BUILTIN, OUTPUT);
  button.begin();
  attachInterrupt(digitalPinToInterrupt(BUTTON_PIN), noteEdge, FALLING);
  Serial.begin(115200);
  generator.stir(stored::countBoot());
  generator.stir(analogRead(A0));
  faces.load();
  sensor.begin();
  set_sleep_mode(SLEEP_MODE_IDLE);
  sendHello();
}

void loop() {
  Message message;
  while (Serial.available()) {
    if (reader.take(Serial.read(), message)) onMessage(message);
  }
  if (millis() - heardAtMs >= SILENCE_MS) request.armed = false;
  watchButton();
  watchSensor();
  digitalWrite(LED_BUILTIN, request.armed);
  sleep_mode();  // until the next byte, edge or millisecond
}
