"""The finder, the face network and the run-up network."""

import torch
from torch import Tensor, nn


def _conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, relu: bool = True) -> nn.Sequential:
    layers = [nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False), nn.BatchNorm2d(outputs)]
    return nn.Sequential(*layers, nn.ReLU(inplace=True)) if relu else nn.Sequential(*layers)


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.body = nn.Sequential(_conv(channels, channels), _conv(channels, channels, relu=False))

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu_(self.body(features) + features)


class Finder(nn.Module):
    """Gives heat, offset (2) and size (2) at a quarter of the picture's size, whose sides are multiples of 16."""

    def __init__(self) -> None:
        super().__init__()
        self.to_4 = nn.Sequential(_conv(3, 16, 2, 4), _conv(16, 32, 2))
        self.to_8 = nn.Sequential(_conv(32, 48, 2), _Residual(48))
        self.to_16 = nn.Sequential(_conv(48, 64, 2), _Residual(64), _conv(64, 48))
        self.back_at_8 = nn.Sequential(_conv(48, 48), _conv(48, 32, kernel=1))
        self.back_at_4 = _conv(32, 16)
        self.up = nn.Upsample(scale_factor=2)
        self.head = nn.Conv2d(16, 5, 3, padding=1)
        self.head.bias = nn.Parameter(torch.tensor([-4.0, 0, 0, 0, 0]))

    def forward(self, pictures: Tensor) -> Tensor:
        at_4 = self.to_4(pictures)
        at_8 = self.to_8(at_4)
        at_8 = self.back_at_8(at_8 + self.up(self.to_16(at_8)))
        maps: Tensor = self.head(self.back_at_4(at_4 + self.up(at_8)))
        return maps


class FaceNetwork(nn.Module):
    """Gives logits for: a die, its six values, red, unclear."""

    def __init__(self) -> None:
        super().__init__()
        self.to_12 = nn.Sequential(_conv(3, 32, 2, 4), _conv(32, 32), _conv(32, 64, 2), _Residual(64), _Residual(64))
        self.to_1 = nn.Sequential(_conv(64, 112, 2), _Residual(112), _conv(112, 128, 2))
        self.verdict = nn.Sequential(nn.Conv2d(128, 128, 3, bias=False), nn.BatchNorm2d(128), nn.ReLU(), nn.Flatten())
        self.head = nn.Linear(128, 9)
        # In training only, it also outlines top faces and their pips, which teaches it to count much sooner.
        self.marks_head = nn.Conv2d(64, 2, 3, padding=1)

    def forward(self, crops: Tensor) -> Tensor | tuple[Tensor, Tensor]:
        at_12 = self.to_12(crops)
        logits: Tensor = self.head(self.verdict(self.to_1(at_12)))
        return (logits, self.marks_head(at_12)) if self.training else logits


def run_up_network(channels: int) -> nn.Module:
    """Gives the logit of a die's having been thrown, from 32 px views."""
    to_4 = _conv(channels, 16, kernel=1), _conv(16, 16, 2, 4), _conv(16, 24, 2), _Residual(24), _conv(24, 24, 2)
    return nn.Sequential(*to_4, nn.Flatten(), nn.Dropout(0.2), nn.Linear(384, 16), nn.ReLU(), nn.Linear(16, 1))
