"""Trains the network and writes it as ONNX. Needs torch and onnx, which the product does not."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import nn

from tools.training.fonts import load_faces
from tools.training.handwriting import load_hands
from tools.training.lettering import Lettering
from tools.training.sheets import SIDE, examples
from vision.network import outputs

ROOT = Path(__file__).parents[2]
BATCH, FRESH_SHEETS, POOL = 192, 3, 36_000
"""A batch is drawn from a pool of recent sheets, since the cells of one sheet are much alike."""


def network() -> nn.Module:
    def layer(inputs: int, filters: int, size: int = 3, stride: int = 1, padding: int = 1) -> nn.Module:
        convolution = nn.Conv2d(inputs, filters, size, stride, padding, bias=False)
        return nn.Sequential(convolution, nn.BatchNorm2d(filters), nn.ReLU(inplace=True))

    return nn.Sequential(
        layer(1, 16, size=5, stride=2, padding=2),
        layer(16, 32),
        nn.MaxPool2d(2),
        layer(32, 64),
        layer(64, 64),
        nn.MaxPool2d(2),
        layer(64, 96),
        layer(96, 128, padding=0),
        layer(128, 384, padding=0),
        nn.Flatten(),
        nn.Linear(384, sum(outputs.HEADS.values())),
    )


@torch.no_grad()
def load(model: nn.Module, path: Path, crops: torch.Tensor) -> None:
    """Export folds each normalisation into its convolution, so they are parted again by a sample of crops."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    layers = (
        [stored[name] for name in node.input[1:]] for node in graph.node if node.op_type in ("Conv", "Gemm")
    )
    for part in model:
        if isinstance(part, nn.Sequential):
            (convolution, norm, _), (weight, bias) = part, next(layers)
            sums = nn.functional.conv2d(crops, weight, bias, convolution.stride, convolution.padding)
            convolution.weight.copy_(nn.functional.normalize(weight.flatten(1)).view(weight.shape))
            norm.weight.copy_(sums.std((0, 2, 3)))
            norm.bias.copy_(sums.mean((0, 2, 3)))
        elif isinstance(part, nn.Linear):
            # Outputs that were added at the end start afresh.
            for own, kept in zip((part.weight, part.bias), next(layers), strict=True):
                own[: len(kept)] = kept
        crops = part(crops)


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonal steps. PyTorch's own takes no convolutions, and works in slow bfloat16."""

    def __init__(self, weights: list[nn.Parameter], rate: float) -> None:
        super().__init__(weights, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            step = (weight.grad + 0.9 * momentum.mul_(0.9).add_(weight.grad)).flatten(1)
            step /= step.norm() + 1e-7
            for _ in range(4):
                square = step @ step.T
                step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
            weight.mul_(1 - 0.05 * group["lr"]).sub_(step.view(weight.shape), alpha=group["lr"])


def batches(letters: Lettering) -> Iterator[tuple[torch.Tensor, ...]]:
    crops = np.zeros((POOL, 1, outputs.CROP_PIXELS, outputs.CROP_PIXELS), np.float32)
    choices = np.zeros((POOL, len(outputs.CHOICES)), np.int64)
    flags = np.zeros((POOL, sum(outputs.FLAGS.values())), np.float32)
    made = 0
    while True:
        for _ in range(FRESH_SHEETS if made else POOL // SIDE**2 // 4):
            place = slice(made % POOL, made % POOL + SIDE**2)
            crops[place, 0], drawn = examples(letters)
            choices[place], flags[place] = (
                [cell.choices() for cell in drawn],
                [cell.flags() for cell in drawn],
            )
            made += SIDE**2
        chosen = letters.rng.integers(min(made, POOL), size=BATCH)
        yield tuple(torch.from_numpy(part[chosen]) for part in (crops, choices, flags))


def losses(scores: torch.Tensor, choices: torch.Tensor, flags: torch.Tensor) -> torch.Tensor:
    """One for each head of choices, and one for all the flags."""
    heads = [head for name, head in outputs.head_slices().items() if name in outputs.CHOICES]
    parts = [
        nn.functional.cross_entropy(scores[:, h], choices[:, n], reduction="sum") for n, h in enumerate(heads)
    ]
    parts.append(
        nn.functional.binary_cross_entropy_with_logits(scores[:, heads[-1].stop :], flags, reduction="sum")
    )
    return torch.stack(parts) / len(scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share"))
    parser.add_argument(
        "--hands", type=Path, default=ROOT.parent / "shared" / "data" / "handwritten-digits.zip"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "vision" / "network" / "network.onnx")
    parser.add_argument("--start", type=Path, help="go on from this network")
    parser.add_argument("--rate", type=float, default=1, help="scales the learning rate")
    options = parser.parse_args()

    # One thread makes a run repeatable.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(options.seed)
    letters = Lettering(
        np.random.default_rng(options.seed), load_faces(options.fonts), load_hands(options.hands)
    )
    model = network().to(memory_format=torch.channels_last)
    stream, rate = batches(letters), options.rate
    if options.start:
        load(model, options.start, torch.cat([next(stream)[0] for _ in range(10)]))
    # The first layer is too small to gain from Muon, and the last too large to afford it.
    middle = [weight for weight in model.parameters() if weight.ndim == 4][1:-1]
    rest = [weight for weight in model.parameters() if all(weight is not other for other in middle)]
    optimisers = (
        Muon(middle, 0.02 * rate),
        torch.optim.AdamW(rest, 3e-3 * rate, weight_decay=0.03, fused=True),
    )
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / 50, 1 - step / options.steps))
        for each in optimisers
    ]
    recent, started = [], time.monotonic()
    for step, (crops, choices, flags) in zip(range(1, options.steps + 1), stream, strict=False):
        loss = losses(model(crops), choices, flags)
        model.zero_grad()
        loss.sum().backward()
        for each in (*optimisers, *schedules):
            each.step()
        recent = [*recent[-249:], loss.detach().numpy()]
        if step % 250 == 0 or step == options.steps:
            print(
                f"step {step}, {time.monotonic() - started:.0f} s: {np.mean(recent, axis=0).round(3)}",
                flush=True,
            )
            axes = {"crops": {0: "n"}}
            torch.onnx.export(
                model, (crops[:1],), options.out, input_names=["crops"], dynamic_axes=axes, dynamo=False
            )


if __name__ == "__main__":
    main()
