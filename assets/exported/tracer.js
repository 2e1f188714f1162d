// Replays recorded passes, with the bindings of hyperray/render/backends/webgpu.

import { bytesOf } from "./parts.js";

// As in shaders/memory.slang.
const COLUMNS = 1 << 10, LAYER_ROWS = 1 << 12, TEXEL_BYTES = 16, ROW_BYTES = COLUMNS * TEXEL_BYTES;
const ARGUMENT_BYTES = 16;

const sum = (values) => values.reduce((total, value) => total + value, 0);

export class Tracer {
  #about;
  #device;
  #heap;
  #rows = 0;
  #argument;
  #output;
  #layout;
  #bindings;
  #pipelines = new Map();

  /** `fail` hears of an Error if the device does not last. */
  static async open(adapter, about, fail) {
    const device = await adapter.requestDevice();
    const failed = ({ message }) => fail(new Error(`The GPU failed: ${message} Reload to try again.`));
    device.onuncapturederror = ({ error }) => failed(error);
    device.lost.then(failed);
    device.pushErrorScope("out-of-memory");
    const tracer = new Tracer(device, about);
    if (await device.popErrorScope()) {
      const size = Math.ceil((about.rows * ROW_BYTES) / 1e6);
      throw new Error(`This GPU has no room for the scene's ${size} MB.`);
    }
    return tracer;
  }

  constructor(device, about) {
    [this.#device, this.#about] = [device, about];
    this.#heap = device.createTexture({
      size: [COLUMNS, Math.min(about.rows, LAYER_ROWS), Math.ceil(about.rows / LAYER_ROWS)],
      format: "rgba32uint",
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    const { UNIFORM, STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const size = Math.max(...Object.values(about.passes).flat().map((pass) => pass.outputBytes));
    this.#argument = device.createBuffer({ size: ARGUMENT_BYTES, usage: UNIFORM | COPY_DST });
    this.#output = device.createBuffer({ size, usage: STORAGE | COPY_SRC });
    const kinds = [
      { buffer: { type: "uniform" } },
      { texture: { sampleType: "uint", viewDimension: "2d-array" } },
      { buffer: { type: "storage" } },
    ];
    const layout = device.createBindGroupLayout({
      entries: kinds.map((kind, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, ...kind })),
    });
    const resources = [
      { buffer: this.#argument },
      this.#heap.createView({ dimension: "2d-array" }),
      { buffer: this.#output },
    ];
    this.#layout = device.createPipelineLayout({ bindGroupLayouts: [layout] });
    this.#bindings = device.createBindGroup({
      layout,
      entries: resources.map((resource, binding) => ({ binding, resource })),
    });
  }

  /** Adds whole rows to the heap, all in one layer. */
  async store(buffer) {
    const origin = [0, this.#rows % LAYER_ROWS, Math.floor(this.#rows / LAYER_ROWS)];
    const rows = buffer.byteLength / ROW_BYTES, { queue } = this.#device;
    queue.writeTexture({ texture: this.#heap, origin }, buffer, { bytesPerRow: ROW_BYTES }, [COLUMNS, rows]);
    this.#rows += rows;
    await queue.onSubmittedWorkDone();
  }

  /** The ArrayBuffer of one output, as `Renderer.render` gives it. */
  async render({ output, width, quality, antialias = 1 }, pose) {
    const name = output === "rgb" ? `rgb ${width} ${quality} ${antialias}` : `${output} ${width}`;
    const passes = this.#about.passes[name], pipeline = await this.#pipeline(passes[0]);
    const download = this.#device.createBuffer({
      size: sum(passes.map((pass) => pass.outputBytes)),
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    let filled = 0;
    for (const pass of passes) {
      this.#upload(pass, pose);
      const encoder = this.#device.createCommandEncoder(), compute = encoder.beginComputePass();
      compute.setPipeline(pipeline);
      compute.setBindGroup(0, this.#bindings);
      compute.dispatchWorkgroups(...pass.groups);
      compute.end();
      encoder.copyBufferToBuffer(this.#output, 0, download, filled, pass.outputBytes);
      this.#device.queue.submit([encoder.finish()]);
      filled += pass.outputBytes;
    }
    await download.mapAsync(GPUMapMode.READ);
    const frame = download.getMappedRange().slice(0);
    download.destroy();
    return frame;
  }

  #upload(pass, pose) {
    const inputs = bytesOf(pass.inputs), { queue } = this.#device;
    new Float32Array(inputs.buffer, pass.poseOffset).set(pose);
    const origin = [this.#about.inputAddress / TEXEL_BYTES, 0, 0];
    queue.writeTexture({ texture: this.#heap, origin }, inputs, {}, [inputs.length / TEXEL_BYTES]);
    queue.writeBuffer(this.#argument, 0, inputs, 0, ARGUMENT_BYTES);
  }

  #pipeline({ shader, kernel }) {
    if (!this.#pipelines.has(kernel)) {
      const module = this.#device.createShaderModule({ code: this.#about.shaders[shader] });
      const compute = { module, entryPoint: kernel };
      this.#pipelines.set(kernel, this.#device.createComputePipelineAsync({ layout: this.#layout, compute }));
    }
    return this.#pipelines.get(kernel);
  }
}
