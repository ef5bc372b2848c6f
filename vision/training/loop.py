"""The training loop that both networks share: schedule, averaging, checkpoints and export."""

import copy
import time
import warnings
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

from vision.arrays import Array
from vision.training.optimiser import Optimiser

_WARM_UP = 100
_COOLING_SHARE = 0.45
_SAVE_EVERY = 250

Losses = dict[str, Tensor]


def tensor(array: Array) -> Tensor:
    return torch.from_numpy(array)


class _InBfloat16(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, pictures: Tensor) -> Tensor | tuple[Tensor, ...]:
        with torch.autocast("cpu"):
            got: Tensor | tuple[Tensor, ...] = self.network(pictures)
        return got.float() if isinstance(got, Tensor) else tuple(each.float() for each in got)


class Training:
    def __init__(self, network: nn.Module, checkpoint: Path) -> None:
        self._network = network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.average = copy.deepcopy(self._network).eval()
        self._optimiser = Optimiser(self._network)
        self._checkpoint = checkpoint
        self.step = 0
        if checkpoint.exists():
            saved = torch.load(checkpoint)
            self._network.load_state_dict(saved["network"])
            self.average.load_state_dict(saved["average"])
            self._optimiser.restore(saved["optimiser"])
            self.step = saved["step"]

    def run(self, steps: int, losses: Callable[[nn.Module], Losses], bfloat16: bool) -> None:
        network = _InBfloat16(self._network) if bfloat16 else self._network
        totals: dict[str, float] = defaultdict(float)
        started, first = time.monotonic(), self.step
        while self.step < steps:
            parts = losses(network)
            torch.stack(list(parts.values())).sum().backward()  # type: ignore[no-untyped-call]
            self.step += 1
            with torch.autocast("cpu", enabled=bfloat16):
                self._optimiser.step(min(1, self.step / _WARM_UP, 0.02 + (1 - self.step / steps) / _COOLING_SHARE))
            self._follow()
            for name, loss in parts.items():
                totals[name] += loss.item()
            if self.step % _SAVE_EVERY == 0 or self.step == steps:
                self._save()
                done, pace = self.step - first, (time.monotonic() - started) / (self.step - first)
                figures = ", ".join(f"{name} {total / done:.4f}" for name, total in totals.items())
                minutes = (steps - self.step) * pace / 60
                print(f"{self._checkpoint.stem} {self.step}/{steps}: {figures}; {minutes:.0f} min left", flush=True)
                totals, started, first = defaultdict(float), time.monotonic(), self.step

    def _follow(self) -> None:
        share = max(1 / 250, 10 / (self.step + 9))
        for mean, now in zip(self.average.state_dict().values(), self._network.state_dict().values(), strict=True):
            if mean.is_floating_point():
                mean.lerp_(now, share)

    def _save(self) -> None:
        saved = {
            "network": self._network.state_dict(),
            "average": self.average.state_dict(),
            "optimiser": self._optimiser.state(),
            "step": self.step,
        }
        unfinished = self._checkpoint.with_suffix(".part")
        torch.save(saved, unfinished)
        unfinished.replace(self._checkpoint)

    def export(self, file: Path, side: int, free_axes: dict[int, str]) -> None:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            # The older exporter writes plain operators that OpenCV 4 can read.
            torch.onnx.export(
                self.average,
                (torch.zeros(1, 3, side, side),),
                file,
                input_names=["pictures"],
                dynamic_axes={"pictures": free_axes},
                opset_version=13,
                dynamo=False,
            )
