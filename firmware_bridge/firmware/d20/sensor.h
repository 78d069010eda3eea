// The MPU-6050, sampled 100 times a second. It may be absent, or come loose and return.
#pragma once

#include <Wire.h>

#include "vector.h"

const uint8_t SAMPLE_MS = 10;

struct Sample {
  Vector g;  // acceleration; at rest it has length 1 and points up
  Vector degreesPerS;
  uint32_t noise;
};

class Sensor {
 public:
  void begin() {
    Wire.begin();
    Wire.setWireTimeout(5000, true);  // or a loose wire would hang the die
    awake = wake();
  }

  bool present() const { return awake; }

  bool poll(uint32_t nowMs, Sample &sample) {
    if (nowMs - polledAtMs < (awake ? SAMPLE_MS : RETRY_MS)) return false;
    polledAtMs = nowMs;
    if (!awake) {
      awake = wake();
      return false;
    }
    int16_t raw[WORDS];
    awake = read(raw);
    if (!awake) return false;
    // A sensor that lost power comes back asleep, and reads all zeros.
    if (!(raw[0] | raw[1] | raw[2])) {
      awake = wake();
      return false;
    }
    sample.g = Vector{float(raw[0]), float(raw[1]), float(raw[2])} * (1 / COUNTS_PER_G);
    sample.degreesPerS = Vector{float(raw[4]), float(raw[5]), float(raw[6])} * (1 / COUNTS_PER_DEGREE_PER_S);
    sample.noise = 0;
    for (int16_t word : raw) sample.noise = sample.noise << 4 ^ uint16_t(word);
    return true;
  }

 private:
  static const uint8_t ADDRESS = 0x68;
  static const uint8_t CONFIG = 0x1A, LOW_PASS_44_HZ = 3;
  static const uint8_t GYRO_CONFIG = 0x1B, RANGE_2000_DEGREES_PER_S = 3 << 3;
  static const uint8_t ACCEL_CONFIG = 0x1C, RANGE_8_G = 2 << 3;
  static const uint8_t ACCEL_CONFIG_2 = 0x1D, LOW_PASS_41_HZ = 3;
  static const uint8_t ACCEL_XOUT_H = 0x3B, WORDS = 7;  // acceleration, temperature, then turn
  static const uint8_t PWR_MGMT_1 = 0x6B, AWAKE_ON_GYRO_CLOCK = 1;
  static constexpr float COUNTS_PER_G = 4096, COUNTS_PER_DEGREE_PER_S = 16.4;
  static const uint16_t RETRY_MS = 1000;

  bool awake = false;
  uint32_t polledAtMs = 0;

  // WHO_AM_I is not checked: boards sold under this name often carry an MPU-6500. That filters acceleration by
  // ACCEL_CONFIG_2, which on an MPU-6050 is the threshold of a free-fall interrupt that stays off.
  bool wake() {
    return write(PWR_MGMT_1, AWAKE_ON_GYRO_CLOCK) && write(CONFIG, LOW_PASS_44_HZ) &&
           write(GYRO_CONFIG, RANGE_2000_DEGREES_PER_S) && write(ACCEL_CONFIG, RANGE_8_G) &&
           write(ACCEL_CONFIG_2, LOW_PASS_41_HZ);
  }

  bool write(uint8_t reg, uint8_t value) {
    Wire.beginTransmission(ADDRESS);
    Wire.write(reg);
    Wire.write(value);
    return Wire.endTransmission() == 0;
  }

  bool read(int16_t (&raw)[WORDS]) {
    Wire.beginTransmission(ADDRESS);
    Wire.write(ACCEL_XOUT_H);
    if (Wire.endTransmission(false) != 0) return false;
    if (Wire.requestFrom(ADDRESS, uint8_t(sizeof raw)) != sizeof raw) return false;
    for (int16_t &word : raw) {
      uint16_t high = Wire.read();
      word = high << 8 | Wire.read();
    }
    return true;
  }
};
