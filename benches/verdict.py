"""Whether a renderer's pictures are right, by the blocks and tolerances of tests/reference/README.md."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

BLOCK = 20
BLOCK_SHARE, BLOCK_MARGIN, MEAN_SHARE = 0.04, 0.01, 0.015
# Hundreds of values are tested at once, so chance alone would often take one past three standard errors.
STANDARD_ERRORS = 4

Array = NDArray[np.float64]


@dataclass
class Verdict:
    wrong_blocks: int
    # The error of the worst channel's mean, as a share of the reference's.
    mean_error: float
    is_right: bool

    def __str__(self) -> str:
        word = "right" if self.is_right else "wrong"
        return f"{word}: mean {self.mean_error:+.1%}, {self.wrong_blocks} blocks out"


def read_blocks(path: Path) -> Array:
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    rows, columns = table[:, :2].astype(int).T
    blocks = np.zeros((rows.max() + 1, columns.max() + 1, 3))
    blocks[rows, columns] = table[:, 2:]
    return blocks


def measure(rounds: Array, height: int, width: int) -> tuple[Array, Array]:
    """The means of blocks of that size over all the rounds, and their standard errors."""
    count, rows, columns, _ = rounds.shape
    pixels = rounds.reshape(count, rows // height, height, columns // width, width, 3)
    means = pixels.mean(axis=(2, 4))
    # A few rounds alone give a shaky variance. That of the pixels is steady, but misses noise that they share.
    of_rounds = means.var(axis=0, ddof=1)
    of_pixels = pixels.var(axis=0, ddof=1).mean(axis=(1, 3)) / (height * width)
    return means.mean(axis=0), np.sqrt(np.maximum(of_rounds, of_pixels) / count)


def judge(pictures: list[Array], reference: Path) -> Verdict:
    """The pictures must be unclipped, and each from a seed of its own."""
    rounds, expected = np.array(pictures), read_blocks(reference)
    blocks, noise = measure(rounds, BLOCK, BLOCK)
    close = np.abs(blocks - expected) <= BLOCK_SHARE * expected + BLOCK_MARGIN + STANDARD_ERRORS * noise
    mean, noise = (part.ravel() / expected.mean(axis=(0, 1)) for part in measure(rounds, *rounds.shape[1:3]))
    errors = mean - 1
    is_right = close.all() and (np.abs(errors) <= MEAN_SHARE + STANDARD_ERRORS * noise).all()
    return Verdict(int(np.sum(~close.all(axis=2))), float(errors[np.abs(errors).argmax()]), bool(is_right))
