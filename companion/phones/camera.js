// The phone's camera, opened again whenever a call, a lock or another app has taken it.

const MOST_SIDE_PX = 4096;
const STALLED_MS = 4000, REOPEN_MS = 2000;

// A browser that blocks cookies throws at any use of its storage.
const kept = {
  get(key) {
    try { return localStorage.getItem(key) ?? ""; } catch { return ""; }
  },
  set(key, value) {
    try { localStorage.setItem(key, value); } catch { /* it is asked for again next time */ }
  },
};

class Camera {
  constructor(video) {
    this.video = video;
    this.track = null;
    this.trouble = "asking"; // or "refused", "none", "busy"; empty while it works
    this.lenses = [];
    this.frames = 0;
    this.opening = this.wanted = false;
    this.triedAt = this.frameAt = -Infinity;
    this.onFrame = () => {};
  }

  countFrames() {
    this.video.cancelVideoFrameCallback(this.counter ?? 0);
    this.counter = this.video.requestVideoFrameCallback(() => {
      this.frames++;
      this.frameAt = performance.now();
      this.onFrame();
      this.countFrames();
    });
  }

  get works() {
    return !this.trouble && this.video.videoWidth > 0;
  }

  // Turned over, a lens's centre and distortion lie the other way.
  get lens() {
    return `${this.track.label.slice(0, 150)} at ${screen.orientation?.angle ?? window.orientation}`;
  }

  // Never waits, since the question that it may raise can stand for minutes.
  keepOpen(now) {
    if (this.track && (this.track.readyState === "ended" || now - this.frameAt > STALLED_MS)) this.close("busy");
    if (!this.track && !this.opening && this.trouble !== "refused" && now - this.triedAt > REOPEN_MS) this.open();
  }

  async open() {
    this.opening = this.wanted = true;
    const deviceId = kept.get("lens");
    try {
      const stream = await (deviceId ? streamFrom(deviceId) : mainLensStream());
      const [track] = stream.getVideoTracks();
      // After a call, iOS can say that a track is live while it gives only black. A new one works.
      track.onmute = () => this.track === track && this.close("busy");
      this.video.srcObject = stream;
      this.countFrames();
      this.video.play().catch(() => {}); // a tap plays it, if the browser wants one
      Object.assign(this, { track, trouble: "", frameAt: performance.now() });
      if (!this.wanted) this.close(); // it was closed while it opened
      this.lenses = (await backLenses()).map((lens) => lens.deviceId);
    } catch ({ name }) {
      const isMissing = name === "NotFoundError" || name === "OverconstrainedError";
      if (isMissing) kept.set("lens", "");
      this.close(name === "NotAllowedError" ? "refused" : isMissing && !deviceId ? "none" : "busy");
    }
    this.opening = false;
    this.triedAt = performance.now();
  }

  close(trouble = "asking") {
    this.track?.stop();
    Object.assign(this, { track: null, wanted: false, trouble });
  }

  reopen() {
    this.close();
    this.triedAt = -Infinity;
  }

  nextLens() {
    const at = this.lenses.indexOf(this.track?.getSettings().deviceId);
    kept.set("lens", this.lenses[(at + 1) % this.lenses.length]);
    this.reopen();
  }

  // Whether a frame later than that one came in time.
  async hasFrameAfter(frames, patienceMs) {
    if (this.frames === frames) {
      await new Promise((resolve) => {
        this.onFrame = resolve;
        setTimeout(resolve, patienceMs);
      });
    }
    return this.frames !== frames;
  }
}

// With no id, from whichever back camera the browser likes best.
function streamFrom(deviceId) {
  // iOS gives 640x480 unless it is asked. Any scaling on the way would cost detail.
  const video = {
    ...(deviceId ? { deviceId: { exact: deviceId } } : { facingMode: { ideal: "environment" } }),
    width: { ideal: 3840, max: MOST_SIDE_PX },
    height: { ideal: 2160, max: MOST_SIDE_PX },
    frameRate: { ideal: 15 },
    resizeMode: { ideal: "none" },
  };
  return navigator.mediaDevices.getUserMedia({ video });
}

// Safari likes its "Triple" and "Dual" cameras best. Names are translated, so the main lens is known by having
// the shortest. No name is told until a camera is open.
async function mainLensStream() {
  const stream = await streamFrom(), [track] = stream.getVideoTracks();
  const [main] = (await backLenses()).sort((a, b) => a.label.length - b.label.length);
  if (!main?.label || main.label.length >= track.label.length) return stream;
  track.stop();
  return streamFrom(main.deviceId).catch(() => streamFrom());
}

async function backLenses() {
  return (await navigator.mediaDevices.enumerateDevices().catch(() => [])).filter(isBackLens);
}

// An iPhone also lists "Dual" and "Triple" cameras, which change lens by themselves.
function isBackLens(device) {
  const facing = device.getCapabilities?.().facingMode ?? [];
  return device.kind === "videoinput" && facing.includes("environment") && !/dual|triple/i.test(device.label);
}
