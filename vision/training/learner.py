"""One network as it learns: its optimiser, its running average, its checkpoint and its export."""

import copy
import warnings
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn

from vision.training.optimiser import Optimiser

Losses = dict[str, Tensor]


class _InBfloat16(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, pictures: Tensor) -> Tensor | tuple[Tensor, ...]:
        with torch.autocast(pictures.device.type, torch.bfloat16):
            got: Tensor | tuple[Tensor, ...] = self.network(pictures)
        return got.float() if isinstance(got, Tensor) else tuple(each.float() for each in got)


def _numbers(network: nn.Module) -> list[Tensor]:
    return [each for each in network.state_dict().values() if each.is_floating_point()]


class Learner:
    def __init__(self, network: nn.Module, checkpoint: Path, device: str = "cpu", bfloat16: bool = False) -> None:
        self._network = network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._in_training = _InBfloat16(self._network) if bfloat16 else self._network
        self.average = copy.deepcopy(self._network).eval()
        self._optimiser = Optimiser(self._network, torch.bfloat16 if bfloat16 else torch.float32)
        self._checkpoint = checkpoint
        self.step = 0
        if checkpoint.exists():
            saved = torch.load(checkpoint, map_location="cpu")
            self._network.load_state_dict(saved["network"])
            self.average.load_state_dict(saved["average"])
            self._optimiser.restore(saved["optimiser"])
            self.step = saved["step"]
        self._averaged = _numbers(self.average), _numbers(self._network)

    def learn(self, lessons: Callable[[nn.Module], Losses], pace: float) -> Losses:
        """One step. `pace` scales the learning rates, from 0 to 1."""
        parts = lessons(self._in_training)
        torch.stack(list(parts.values())).sum().backward()  # type: ignore[no-untyped-call]
        self._optimiser.step(pace)
        self.step += 1
        torch._foreach_lerp_(*self._averaged, max(1 / 250, 10 / (self.step + 9)))
        return {name: loss.detach() for name, loss in parts.items()}

    def save(self) -> None:
        saved = {
            "network": self._network.state_dict(),
            "average": self.average.state_dict(),
            "optimiser": self._optimiser.state(),
            "step": self.step,
        }
        unfinished = self._checkpoint.with_suffix(".part")
        torch.save(saved, unfinished)
        unfinished.replace(self._checkpoint)

    def export(self, side: int, free_axes: dict[int, str]) -> None:
        export(self.average, self._checkpoint.with_suffix(".onnx"), (3, side, side), free_axes)


def export(network: nn.Module, file: Path, shape: tuple[int, int, int], free_axes: dict[int, str]) -> None:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        # The older exporter writes plain operators that OpenCV 4 can read.
        torch.onnx.export(
            copy.deepcopy(network).cpu(),
            (torch.zeros(1, *shape),),
            file,
            input_names=["pictures"],
            dynamic_axes={"pictures": free_axes},
            opset_version=13,
            dynamo=False,
        )
