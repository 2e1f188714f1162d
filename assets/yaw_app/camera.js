// The camera and the orientation sensor, read at one moment.

const SAMPLES = 4; // along each side of an input pixel, as browsers scale a canvas without averaging

export class Camera {
  #orientation = null;
  #track = null;
  #front = false;
  #frame = document.createElement("canvas");
  #samples = document.createElement("canvas");

  constructor(video, size, maxSide) {
    Object.assign(this, { video, size, maxSide });
    this.#samples.width = this.#samples.height = SAMPLES * size;
    addEventListener("deviceorientation", ({ alpha, beta, gamma }) => {
      this.#orientation = [alpha, beta, gamma].includes(null) ? null : [alpha, beta, gamma];
    });
  }

  async open() {
    if (!navigator.mediaDevices) {
      throw new Error("Browsers share a camera only over HTTPS, or with localhost. See --cert.");
    }
    const video = { facingMode: "environment", width: { ideal: 1920 }, height: { ideal: 1440 } };
    const stream = await navigator.mediaDevices.getUserMedia({ video }).catch((error) => {
      throw new Error(`The camera did not open (${error.message}). Allow it, and try again.`);
    });
    this.#track?.stop();
    [this.#track] = stream.getVideoTracks();
    this.#front = this.#track.getSettings().facingMode === "user";
    this.video.srcObject = stream;
    await this.video.play();
  }

  // A camera that is unplugged, or taken by another program, goes on giving black frames.
  get isLive() {
    return this.#track?.readyState === "live" && !this.#track.muted && this.video.videoWidth > 0;
  }

  // Safari reports nothing until it is asked, and may be asked only during a tap.
  async askForOrientation() {
    if (this.#orientation) return;
    const answer = await window.DeviceOrientationEvent?.requestPermission?.().catch(() => null);
    if (answer === "granted") await new Promise((resolve) => setTimeout(resolve, 200));
  }

  // As the server reads it: alpha, beta, gamma, the screen's angle, and 1 for a front camera.
  get pose() {
    const angle = window.orientation ?? screen.orientation?.angle ?? 0;
    return this.#orientation && [...this.#orientation, angle, Number(this.#front)].join();
  }

  // The centre square. Its `frame` is drawn over by the next call.
  shoot() {
    const { videoWidth: width, videoHeight: height } = this.video;
    const side = Math.min(width, height);
    const kept = Math.min(side, this.maxSide);
    const frame = this.#frame;
    if (frame.width !== kept || frame.height !== kept) frame.width = frame.height = kept;
    const box = [(width - side) / 2, (height - side) / 2, side, side];
    frame.getContext("2d").drawImage(this.video, ...box, 0, 0, kept, kept);
    return { frame, input: this.#averaged(frame), pose: this.pose, time: performance.now() / 1000 };
  }

  #averaged(frame) {
    const side = this.#samples.width;
    const context = this.#samples.getContext("2d", { willReadFrequently: true });
    context.imageSmoothingQuality = "high";
    context.drawImage(frame, 0, 0, side, side);
    const { data } = context.getImageData(0, 0, side, side);
    const sums = new Float32Array(4 * this.size ** 2);
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) {
        const from = 4 * (row * side + column);
        const to = 4 * (Math.floor(row / SAMPLES) * this.size + Math.floor(column / SAMPLES));
        for (let channel = 0; channel < 4; channel++) {
          sums[to + channel] += data[from + channel] / SAMPLES ** 2;
        }
      }
    }
    return new ImageData(new Uint8ClampedArray(sums), this.size);
  }
}
