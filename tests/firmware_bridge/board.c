// An emulated Uno with a button on D2, an LED on D13 and an MPU-6050, run by commands on standard input.
//
//   board FIRMWARE.elf        time passes only in `run`; the serial port is `send` and the replies
//   board FIRMWARE.elf pty    runs at real speed; the serial port is a pty, whose name is printed first
//
// Commands: run MS | send HEX | button 0|1 | sensor 0|1 | sense GX GY GZ DPSX DPSY DPSZ | reset
//           save FILE | load FILE, of the EEPROM
//           buzz G, a fast vibration that an MPU-6500 passes on unless its accelerometer's filter is set
// Each is answered by a line: the LED, then what the firmware has sent since, in hex.

#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "avr_eeprom.h"
#include "avr_ioport.h"
#include "avr_twi.h"
#include "avr_uart.h"
#include "sim_avr.h"
#include "sim_elf.h"

enum { CYCLES_PER_MS = 16000, QUEUE = 1 << 16 };
enum { ACCEL_FILTER = 0x1D, FILTERED_41_HZ = 3 };
enum { MPU = 0x68, GYRO_CONFIG = 0x1B, ACCEL_CONFIG = 0x1C, ACCEL = 0x3B, GYRO = 0x43, POWER = 0x6B, SLEEP = 0x40 };

static avr_t *avr;
static int pty = -1, uart_ready, button_down;
static unsigned char to_die[QUEUE], from_die[QUEUE];
static unsigned queued, fed, sent;

static struct {
  int wired, selected, addressing;
  unsigned char registers[256], at;
  double g[3], degrees_per_s[3], buzz_g;
} mpu = {.wired = 1, .registers = {[POWER] = SLEEP}, .g = {0, 0, 1}};

static avr_irq_t *irq(uint32_t module, int index) { return avr_io_getirq(avr, module, index); }

static void feed_uart(void) {
  while (uart_ready && fed != queued)
    avr_raise_irq(irq(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT), to_die[fed++ % QUEUE]);
}

static void on_uart_flow(avr_irq_t *line, uint32_t value, void *ready) {
  uart_ready = ready != NULL;
  feed_uart();
}

static void on_uart_byte(avr_irq_t *line, uint32_t value, void *unused) { from_die[sent++ % QUEUE] = value; }

// Readings follow the ranges that the firmware chose, and are zero until it wakes the chip.
static void latch(int first, const double *values, int config, double counts_per_unit) {
  for (int axis = 0; axis < 3; axis++) {
    double counts = values[axis] * counts_per_unit / (1 << (mpu.registers[config] >> 3 & 3));
    int word = mpu.registers[POWER] & SLEEP ? 0 : counts > 32767 ? 32767 : counts < -32768 ? -32768 : counts;
    mpu.registers[first + 2 * axis] = word >> 8;
    mpu.registers[first + 2 * axis + 1] = word;
  }
}

static void on_i2c(avr_irq_t *line, uint32_t value, void *unused) {
  avr_twi_msg_t message = ((avr_twi_msg_irq_t){.u.v = value}).u.twi;
  avr_irq_t *reply = irq(AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_INPUT);
  if (message.msg & TWI_COND_STOP) mpu.selected = 0;
  if (message.msg & TWI_COND_START) {
    mpu.selected = mpu.wired && message.addr >> 1 == MPU;
    mpu.addressing = 1;
    double buzz_g = mpu.registers[ACCEL_FILTER] >= FILTERED_41_HZ ? 0 : mpu.buzz_g * (2 * drand48() - 1);
    latch(ACCEL, (double[]){mpu.g[0] + buzz_g, mpu.g[1], mpu.g[2] + buzz_g}, ACCEL_CONFIG, 16384);
    latch(GYRO, mpu.degrees_per_s, GYRO_CONFIG, 131);
  }
  if (!mpu.selected) return;
  if (message.msg & (TWI_COND_START | TWI_COND_WRITE))
    avr_raise_irq(reply, avr_twi_irq_msg(TWI_COND_ACK, message.addr, 1));
  if (message.msg & TWI_COND_WRITE) {
    if (mpu.addressing) mpu.at = message.data;
    else mpu.registers[mpu.at++] = message.data;
    mpu.addressing = 0;
  }
  if (message.msg & TWI_COND_READ)
    avr_raise_irq(reply, avr_twi_irq_msg(TWI_COND_READ, message.addr, mpu.registers[mpu.at++]));
}

static void set_button(int down) {
  // Without this, switching the pull-up on would override the pin.
  avr_ioport_external_t pin = {.name = 'D', .mask = 1 << 2, .value = down ? 0 : 1 << 2};
  avr_ioctl(avr, AVR_IOCTL_IOPORT_SET_EXTERNAL('D'), &pin);
  avr_raise_irq(irq(AVR_IOCTL_IOPORT_GETIRQ('D'), 2), !down);
  button_down = down;
}

static void prepare(void) {
  uint32_t quiet = 0;
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &quiet);
  set_button(!button_down);  // a reset forgets the pin, and only a change is passed on
  set_button(!button_down);
}

static void never_wait(avr_t *core, avr_cycle_count_t cycles) {}

static void run(int ms) {
  for (; ms > 0; ms--) {
    unsigned char byte;
    while (pty >= 0 && read(pty, &byte, 1) == 1) to_die[queued++ % QUEUE] = byte;
    feed_uart();
    avr_cycle_count_t end = (avr->cycle / CYCLES_PER_MS + 1) * CYCLES_PER_MS;
    while (avr->cycle < end)
      if (avr_run(avr) >= cpu_Done) exit(3);
    if (pty >= 0 && sent && write(pty, from_die, sent)) sent = 0;
  }
}

static void open_pty(void) {
  struct termios raw;
  pty = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  if (pty < 0 || grantpt(pty) || unlockpt(pty) || tcgetattr(pty, &raw)) exit(4);
  cfmakeraw(&raw);
  tcsetattr(pty, TCSANOW, &raw);
}

static void copy_eeprom(const char *path, int saving) {
  unsigned char bytes[1024];
  avr_eeprom_desc_t all = {.ee = bytes, .size = sizeof bytes};
  FILE *file = fopen(path, saving ? "wb" : "rb");
  if (!file || (!saving && !fread(bytes, sizeof bytes, 1, file))) exit(6);
  avr_ioctl(avr, saving ? AVR_IOCTL_EEPROM_GET : AVR_IOCTL_EEPROM_SET, &all);
  if (saving) fwrite(bytes, sizeof bytes, 1, file);
  fclose(file);
}

static void obey(const char *line) {
  int number, used;
  unsigned char byte;
  char path[1024];
  double *g = mpu.g, *turn = mpu.degrees_per_s;
  if (sscanf(line, "run %d", &number) == 1) run(number);
  else if (sscanf(line, "button %d", &number) == 1) set_button(number);
  else if (sscanf(line, "sensor %d", &mpu.wired) == 1) mpu.registers[POWER] = SLEEP;
  else if (sscanf(line, "buzz %lf", &mpu.buzz_g) == 1) return;
  else if (!strncmp(line, "send ", 5))
    for (line += 5; sscanf(line, "%2hhx%n", &byte, &used) == 1; line += used) to_die[queued++ % QUEUE] = byte;
  else if (sscanf(line, "save %1023[^\n]", path) == 1) copy_eeprom(path, 1);
  else if (sscanf(line, "load %1023[^\n]", path) == 1) copy_eeprom(path, 0);
  else if (!strncmp(line, "reset", 5)) avr_reset(avr), prepare();
  else if (sscanf(line, "sense %lf %lf %lf %lf %lf %lf", g, g + 1, g + 2, turn, turn + 1, turn + 2) != 6) exit(5);
}

int main(int count, char **arguments) {
  FILE *replies = fdopen(dup(1), "w");
  dup2(2, 1);  // simavr prints its own notes
  elf_firmware_t firmware = {0};
  if (count < 2 || elf_read_firmware(arguments[1], &firmware)) return 2;
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  firmware.frequency = CYCLES_PER_MS * 1000;
  avr_load_firmware(avr, &firmware);
  avr->sleep = never_wait;
  avr_irq_register_notify(irq(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT), on_uart_byte, NULL);
  avr_irq_register_notify(irq(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUT_XON), on_uart_flow, avr);
  avr_irq_register_notify(irq(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUT_XOFF), on_uart_flow, NULL);
  avr_irq_register_notify(irq(AVR_IOCTL_TWI_GETIRQ(0), TWI_IRQ_OUTPUT), on_i2c, NULL);
  prepare();
  if (count > 2) open_pty();
  fprintf(replies, "%s\n", pty >= 0 ? ptsname(pty) : "");

  char line[4096];
  if (pty >= 0) setvbuf(stdin, NULL, _IONBF, 0);  // or poll would miss what stdio has read ahead
  for (;;) {
    fflush(replies);
    while (pty >= 0 && !poll(&(struct pollfd){.fd = 0, .events = POLLIN}, 1, 2)) run(2);
    if (!fgets(line, sizeof line, stdin)) return 0;
    obey(line);
    avr_ioport_state_t port;
    avr_ioctl(avr, AVR_IOCTL_IOPORT_GETSTATE('B'), &port);
    fprintf(replies, "%d ", (int)(port.port >> 5 & 1));
    for (unsigned i = 0; i < sent; i++) fprintf(replies, "%02x", from_die[i]);
    sent = 0;
    fputc('\n', replies);
  }
}
