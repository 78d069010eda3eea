"""Writes videos as cameras and editors do."""

import av
import cv2
import numpy as np

FPS = 30


def moving_square(count, size=(320, 240)):
    """On a grainy ground, which makes each frame cost some kilobytes."""
    rng = np.random.default_rng(0)
    ground = cv2.resize(rng.integers(60, 160, (12, 16, 3), np.uint8), size)
    for number in range(count):
        picture = ground + rng.integers(0, 24, (size[1], size[0], 1), np.uint8)
        picture[100:140, 2 * number : 2 * number + 40] = 255
        yield picture


def encode(
    path,
    pictures,
    codec="libx264",
    pixel_aspect=None,
    pix_fmt=None,
    ticks=None,
    sound_s=0,
    muxing=None,
    **options,
):
    """`ticks` are the frames' times, in frames."""
    pictures = list(pictures)
    with av.open(str(path), "w", container_options=muxing) as container:
        quiet = {"x265-params": "log-level=none"}
        stream = container.add_stream(codec, FPS, options={"g": "12", "b": "2M", **quiet, **options})
        stream.height, stream.width = pictures[0].shape[:2]
        stream.pix_fmt = pix_fmt or ("yuvj420p" if codec == "mjpeg" else "yuv420p")
        if pixel_aspect:
            stream.codec_context.sample_aspect_ratio = pixel_aspect
        if sound_s:
            sound = container.add_stream("aac", 8000, layout="mono")
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * sound_s), np.float32), "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            container.mux([*sound.encode(silence), *sound.encode()])
        for tick, picture in zip(ticks or range(len(pictures)), pictures, strict=True):
            frame = av.VideoFrame.from_ndarray(picture, "bgr24")
            frame.pts = tick
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def damage(path, fill, at=0.35, length=65536):
    data = bytearray(path.read_bytes())
    start = int(len(data) * at)
    data[start : start + length] = (
        bytes(length) if fill == "zeros" else np.random.default_rng(1).bytes(length)
    )
    path.write_bytes(data)
    return path
