"""Trains the model of water and ship parts on cells drawn here: `python -m tools.train_parts`."""

import argparse
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np

from tools.part_examples import SHARES, examples
from vision.arrays import Floats, Picture
from vision.read import ship_parts
from vision.read.ship_parts import CROP_PIXELS, TOKENS, activations, features

HIDDEN = (224, 96)
BATCH = 256


def train(
    rng: np.random.Generator, crops: Picture, paper: Floats, labels: Floats, epochs: int
) -> list[Floats]:
    """Adam with weight decay and a falling rate."""
    sizes = (CROP_PIXELS**2 + 1, *HIDDEN, len(SHARES))
    layers = [
        rng.normal(0, (2 / inputs) ** 0.5, (inputs + 1, outputs)).astype(np.float32)
        for inputs, outputs in pairwise(sizes)
    ]
    means, squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    steps = epochs * len(labels) // BATCH
    for step in range(steps):
        batch = rng.integers(len(labels), size=BATCH)
        *values, scores = activations(layers, features(crops[batch], paper[batch]))
        error = np.exp(np.maximum(scores - scores.max(axis=1, keepdims=True), -25))
        error /= error.sum(axis=1, keepdims=True)
        error[np.arange(BATCH), labels[batch]] -= 1
        rate = 2e-3 * min(step / 200, 1 - step / steps)
        for index in reversed(range(len(layers))):
            slope = np.vstack([values[index].T @ error, error.sum(axis=0)]) + 1e-9
            if index:
                error = (error @ layers[index][:-1].T) * (values[index] > 0)
            means[index] += 0.1 * (slope - means[index])
            squares[index] += 0.01 * (slope * slope - squares[index])
            layers[index] -= rate * (means[index] / (np.sqrt(squares[index]) + 1e-4) + 0.1 * layers[index])
    return layers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=300_000)
    parser.add_argument("--epochs", type=int, default=14)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rng = np.random.default_rng(0)
    layers = train(rng, *examples(rng, options.examples), options.epochs)
    target = Path(ship_parts.__file__).with_name(ship_parts.WEIGHTS)
    np.savez_compressed(target, *(layer.astype(np.float16) for layer in layers))
    crops, paper, labels = examples(rng, 10_000)
    right = activations(layers, features(crops, paper))[-1].argmax(axis=1) == labels
    for label, name in enumerate((*TOKENS, "dot", "other")):
        print(f"{name}: {right[labels == label].mean():.1%} of fresh examples")


if __name__ == "__main__":
    main()
