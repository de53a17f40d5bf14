"""Trains the glyph model and writes it as ONNX. Needs torch and onnx, which the product does not."""

import argparse
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from tools.glyph_training.examples import Example, jolted, make_example
from tools.glyph_training.fonts import load_faces
from vision.glyphs import outputs

BATCH = 96
FRESH = 24
"""Making an example costs more than learning from it, so the rest of a batch is old ones, jolted."""
MODEL = Path(__file__).parents[2] / "vision" / "glyphs" / "glyphs.onnx"


def network() -> nn.Module:
    def layer(inputs: int, filters: int, size: int = 3, stride: int = 1, padding: int = 1) -> nn.Module:
        convolution = nn.Conv2d(inputs, filters, size, stride, padding, bias=False)
        return nn.Sequential(convolution, nn.BatchNorm2d(filters), nn.ReLU(inplace=True))

    return nn.Sequential(
        layer(1, 16, size=5, stride=2, padding=2),
        layer(16, 32),
        nn.MaxPool2d(2),
        layer(32, 48),
        layer(48, 64),
        nn.MaxPool2d(2),
        layer(64, 96, padding=0),
        layer(96, 320, padding=0),
        nn.Flatten(),
        nn.Linear(320, sum(outputs.HEADS.values())),
    )


def loss_of(scores: torch.Tensor, labels: torch.Tensor, strokes: torch.Tensor) -> torch.Tensor:
    *class_heads, stroke_head = outputs.head_slices().values()
    loss = nn.functional.binary_cross_entropy_with_logits(scores[:, stroke_head], strokes, reduction="sum")
    for column, head in enumerate(class_heads):
        loss = loss + nn.functional.cross_entropy(scores[:, head], labels[:, column], reduction="sum")
    return loss / len(scores)


def export(model: nn.Module, path: Path) -> None:
    crop = torch.zeros(1, 1, outputs.CROP_PIXELS, outputs.CROP_PIXELS)
    torch.onnx.export(
        model, (crop,), path, input_names=["crops"], dynamic_axes={"crops": {0: "n"}}, dynamo=False
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=11_000)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share/fonts"))
    parser.add_argument("--out", type=Path, default=MODEL)
    parser.add_argument("--weights", type=Path, help="where to keep the PyTorch weights; goes on from them")
    options = parser.parse_args()

    # One thread makes a run repeatable.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    rng = np.random.default_rng(options.seed)
    families = load_faces(options.fonts)
    model = network().to(memory_format=torch.channels_last)
    if options.weights and options.weights.exists():
        model.load_state_dict(torch.load(options.weights))
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=options.steps, pct_start=0.05)
    losses = []
    seen: list[Example] = []
    for step in range(1, options.steps + 1):
        seen += [make_example(rng, families) for _ in range(FRESH)]
        batch = seen[-FRESH:] + [jolted(rng, seen[at]) for at in rng.integers(len(seen), size=BATCH - FRESH)]
        crops, labels, strokes = (torch.from_numpy(np.array(part)) for part in zip(*batch, strict=True))
        loss = loss_of(model(crops[:, None]), labels, strokes)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 500 == 0 or step == options.steps:
            print(f"step {step}: loss {np.mean(losses[-500:]):.3f}", flush=True)
            export(model, options.out)
            if options.weights:
                torch.save(model.state_dict(), options.weights)


if __name__ == "__main__":
    main()
