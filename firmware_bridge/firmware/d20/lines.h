// Lines of the form $BODY*CCCC, in and out.
#pragma once

#include <Arduino.h>
#include <util/crc16.h>

const uint8_t MAX_LINE_BYTES = 64;
const uint8_t CHECK_BYTES = 5;  // *CCCC

// Writes *CCCC and a terminator.
inline void writeCheck(const char *body, uint8_t length, char *out) {
  uint16_t crc = 0xFFFF;
  for (uint8_t i = 0; i < length; i++) crc = _crc_xmodem_update(crc, body[i]);
  out[0] = '*';
  for (uint8_t i = 4; i > 0; i--, crc >>= 4) out[i] = "0123456789ABCDEF"[crc & 0xF];
  out[CHECK_BYTES] = '\0';
}

struct Message {
  static const uint8_t MAX_WORDS = 3;
  const char *words[MAX_WORDS];
  uint8_t count;

  bool is(const char *name, uint8_t arguments) const {
    return count == arguments + 1 && !strcmp(words[0], name);
  }

  // 0 unless the word is a number up to 255.
  uint8_t number(uint8_t index) const {
    const char *word = words[index];
    if (strlen(word) > 3 || word[strspn(word, "0123456789")]) return 0;
    int value = atoi(word);
    return value <= 255 ? value : 0;
  }
};

class LineReader {
 public:
  // True when the byte completes a sound line. The message is good until the next call.
  bool take(char byte, Message &message) {
    if (byte == '$') {
      inLine = true;
      length = 0;
    } else if (inLine && byte == '\n') {
      inLine = false;
      return check() && split(message);
    } else if (inLine && byte && length < sizeof text - 1) {
      text[length++] = byte;
    } else {
      inLine = false;
    }
    return false;
  }

 private:
  char text[MAX_LINE_BYTES - 1];  // all but the $ and the newline, and a terminator
  uint8_t length = 0;
  bool inLine = false;

  bool check() {
    if (length && text[length - 1] == '\r') length--;
    if (length <= CHECK_BYTES) return false;
    length -= CHECK_BYTES;
    char expected[CHECK_BYTES + 1];
    writeCheck(text, length, expected);
    if (memcmp(text + length, expected, CHECK_BYTES)) return false;
    text[length] = '\0';
    return true;
  }

  bool split(Message &message) {
    message.count = 0;
    for (char *word = strtok(text, " "); word; word = strtok(nullptr, " ")) {
      if (message.count == Message::MAX_WORDS) return false;
      message.words[message.count++] = word;
    }
    return message.count > 0;
  }
};

class LineWriter {
 public:
  LineWriter() { text[0] = '\0'; }

  // Not `word`, which Arduino.h defines as a macro.
  LineWriter &add(const char *word) {
    if (text[0]) strlcat(text, " ", MAX_BODY);
    strlcat(text, word, MAX_BODY);
    return *this;
  }

  LineWriter &number(uint8_t value) {
    char digits[4];
    return add(utoa(value, digits, 10));
  }

  void send() {
    uint8_t length = strlen(text);
    writeCheck(text, length, text + length);
    Serial.write('$');
    Serial.write(text);
    Serial.write('\n');
  }

 private:
  static const uint8_t MAX_BODY = MAX_LINE_BYTES - CHECK_BYTES - 1;
  char text[MAX_LINE_BYTES];
};
