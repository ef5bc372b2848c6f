"""Batches and losses for the face network."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.reader.crops import CROP, LEAST_SPREAD
from vision.training.face_crops import FADED, UNKNOWN
from vision.training.learner import Losses
from vision.training.plans import Plan
from vision.training.pool import Pool
from vision.training.supply import Delivery
from vision.training.variety import as_floats, recoloured, relit, seen_in, some_of, views

_CROPS_A_SCENE = 6  # more than a scene gives, so that crops are kept for longer than scenes
_WRONG_LABELS = 0.02  # the share of real dice whose label is taken to be wrong


def normalised(crops: Tensor) -> Tensor:
    """As `face_input` does it in use."""
    spread, mean = torch.std_mean(crops, (1, 2, 3), correction=0, keepdim=True)
    return ((crops - mean) / (spread + LEAST_SPREAD)).contiguous(memory_format=torch.channels_last)


class FaceLessons:
    def __init__(self, plan: Plan) -> None:
        self._pool, self._batch = Pool(plan.scenes_kept * _CROPS_A_SCENE, plan.device), plan.crops_a_step

    def take(self, delivery: Delivery) -> None:
        self._pool.add(delivery.crops, delivery.marks, delivery.answers)

    def __call__(self, network: nn.Module) -> Losses:
        places, (crops, marks, answers) = self._pool.choose(self._batch)
        die, value, red, unclear, real = answers.T
        view, other_colours = views(crops), some_of(crops, 0.2)
        red = red.masked_fill(other_colours, UNKNOWN)
        crops = relit(recoloured(seen_in(view, as_floats(crops), CROP, "bicubic"), other_colours))
        logits, got_marks = network(normalised(crops))
        doubt = real * _WRONG_LABELS + 1e-6
        right = logits[:, 1:7].softmax(1).gather(1, value.clamp(min=0)[:, None])[:, 0]
        each = {
            # A die that it cannot read counts for little, or it would learn that any blob may be a die.
            "die": _yes_or_no(logits[:, 0], die) * torch.where(value >= 0, 0.1 + 0.9 * right.detach(), 1),
            "value": -(right * (1 - doubt) + doubt / 6).log() * (value >= 0),
            "red": torch.where(red == FADED, _not_surely_no(logits[:, 7]), _yes_or_no(logits[:, 7], red)),
            "unclear": 0.4 * _yes_or_no(logits[:, 8], unclear),
        }
        self._pool.note(places, torch.stack(list(each.values())).sum(0))
        wanted_marks = functional.avg_pool2d(seen_in(view, as_floats(marks) / 255, CROP // 2, "bilinear"), 2)
        faces, pips = _yes_or_no(got_marks, wanted_marks).mean((2, 3)).T
        each["marks"] = (faces + 4 * pips) * die * (1 - real)
        return {name: loss.mean() for name, loss in each.items()}


def _not_surely_no(logits: Tensor) -> Tensor:
    """Calling a faded red red would teach that black may be red, and calling it black would be silently wrong."""
    return (-logits / 2).clamp(0, 20).cosh().log()


def _yes_or_no(logits: Tensor, answers: Tensor) -> Tensor:
    loss = functional.binary_cross_entropy_with_logits(logits, answers.float().clamp(0, 1), reduction="none")
    return loss * (answers > UNKNOWN / 2)
