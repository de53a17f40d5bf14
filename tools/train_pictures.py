"""Trains a model of circles, signs or stones on cells drawn here: `python -m tools.train_pictures signs`."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from tools.picture_examples import COURSES, examples
from tools.train_parts import train
from vision.read import pictures
from vision.read.ship_parts import activations, features


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=COURSES)
    parser.add_argument("--examples", type=int, default=80_000)
    parser.add_argument("--epochs", type=int, default=12)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rng, course = np.random.default_rng(0), COURSES[options.model]
    outputs = course.model.outputs
    *hidden, last = train(rng, *examples(rng, course, options.examples), options.epochs)
    layers = [*hidden, last[:, : len(outputs)]]
    target = Path(pictures.__file__).with_name(course.model.weights)
    np.savez_compressed(target, *(layer.astype(np.float16) for layer in layers))
    crops, paper, labels = examples(rng, course, 5_000)
    right = activations(layers, features(crops, paper))[-1].argmax(axis=1) == labels
    for label, name in enumerate(outputs):
        print(f"{name}: {right[labels == label].mean():.1%} of fresh examples")


if __name__ == "__main__":
    main()
