"""Train a small detector on a dataset of your own object, and score it on others.

    pip install -e ".[learn]" huggingface_hub safetensors
    python examples/train_detector.py DATASET [MORE DATASETS TO SCORE]...
    python examples/train_detector.py --photos PHOTO...

It learns from the first dataset's `train` split, and prints its AP50 on the `test` split and on
the other datasets. The network finds the middle of each object, and its size there, as CenterNet
does. All classes count as one. detections.png shows some results, and detector.pt has the weights.
With --photos it trains nothing: it runs detector.pt on them, and draws its boxes in found.png.
"""

import argparse
import sys

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from PIL import Image, ImageDraw, ImageOps
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional
from torch.utils.data import DataLoader

from hyperray.datasets.pytorch import FileDataset, collate

STRIDE, WIDTH, BATCH, LEAST_SCORE = 8, 64, 16, 0.35
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def tell(text: str) -> None:
    print(text, file=sys.stderr)


def block(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, WIDTH, 3, padding=1), nn.BatchNorm2d(WIDTH), nn.ReLU())


class Residual(nn.Module):
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, width, 3, width // inputs, 1, bias=False)
        self.conv2 = nn.Conv2d(width, width, 3, 1, 1, bias=False)
        self.bn1, self.bn2 = nn.BatchNorm2d(width), nn.BatchNorm2d(width)
        halving = nn.Conv2d(inputs, width, 1, 2, bias=False), nn.BatchNorm2d(width)
        self.downsample = nn.Sequential(*halving * (width > inputs))

    def forward(self, values: Tensor) -> Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(values)).relu()))
        return (self.downsample(values) + change).relu()


class ResNet18(nn.Module):
    """Trained on ImageNet. Its parts are named as in the file of its weights."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        for number, width in enumerate((64, 128, 256, 512), 1):
            pair = Residual(max(width // 2, 64), width), Residual(width, width)
            self.add_module(f"layer{number}", nn.Sequential(*pair))
        weights = load_file(hf_hub_download("timm/resnet18.a1_in1k", "model.safetensors"))
        self.load_state_dict({name: each for name, each in weights.items() if name[:3] != "fc."})

    def forward(self, images: Tensor) -> list[Tensor]:
        with torch.no_grad():  # the first layers are good as they are
            values = self.layer1(
                functional.max_pool2d(self.bn1(self.conv1(images)).relu(), 3, 2, 1)
            )
        return [values := layer(values) for layer in (self.layer2, self.layer3, self.layer4)]


class Detector(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.backbone = ResNet18()
        self.necks = nn.ModuleList(map(block, (128, 256, 512)))
        self.head = nn.Sequential(block(WIDTH), nn.Conv2d(WIDTH, 5, 1))
        nn.init.constant_(self.head[1].bias[:1], -4)  # most places show nothing
        self.side = nn.Buffer(torch.tensor(0))  # the shorter one of the images that it learned from

    def forward(self, rgb: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For each cell of a grid: its pixel, the logit of an object's middle, and its box."""
        features = self.backbone(
            (rgb.to(DEVICE, memory_format=torch.channels_last) / 255 - 0.45) / 0.225
        )
        grid = features[0].shape[2:]
        mixed = sum(
            functional.interpolate(neck(each), grid, mode="bilinear")
            for neck, each in zip(self.necks, features, strict=True)
        )
        outputs = self.head(mixed).float().flatten(2).mT
        cells = STRIDE * (torch.cartesian_prod(*map(torch.arange, grid)).flip(1).to(DEVICE) + 0.5)
        middles, sides = cells + 2 * STRIDE * outputs[..., 1:3], 4 * STRIDE * outputs[..., 3:].exp()
        return cells, outputs[..., 0], torch.cat([middles - sides / 2, middles + sides / 2], 2)


def overlaps_of(first: Tensor, second: Tensor) -> Tensor:
    """Intersection over union, of each of some boxes with each of some others."""
    low, high = first[:, None, :2].maximum(second[:, :2]), first[:, None, 2:].minimum(second[:, 2:])
    shared = (high - low).clamp(0).prod(2)
    areas = [(boxes[:, 2:] - boxes[:, :2]).prod(1) for boxes in (first, second)]
    return shared / (areas[0][:, None] + areas[1] - shared)


def loss_of(cells: Tensor, logits: Tensor, boxes: Tensor, truth: Tensor) -> Tensor:
    """Of one image. Cells near an object's middle are asked for its box."""
    wanted, loss = torch.zeros_like(logits), logits.new_zeros(())
    for box in truth:
        offsets = (cells - (box[:2] + box[2:]) / 2) / (0.12 * (box[2:] - box[:2])).clamp(STRIDE / 2)
        nearness = (-offsets.square().sum(1) / 2).exp()
        wanted = torch.maximum(wanted, nearness / nearness.max())
        loss += 3 * (1 - overlaps_of(boxes, box[None])[:, 0]) @ nearness / nearness.sum()
    errors = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return loss + errors @ (logits.sigmoid() - wanted).square()


def augmented(rgb: Tensor, truths: list[Tensor]) -> tuple[Tensor, list[Tensor]]:
    """Half the batches are mirrored, and each image gets other colours and contrast."""
    if torch.rand(()) < 0.5:
        flip, edges = torch.tensor([-1, 1, -1, 1]), rgb.shape[3] * torch.tensor([1, 0, 1, 0])
        rgb, truths = rgb.flip(3), [each[:, [2, 1, 0, 3]] * flip + edges for each in truths]
    gains = 1 + 0.15 * torch.randn(len(rgb), 3, 1, 1)
    gammas = (0.25 * torch.randn(len(rgb), 1, 1, 1)).exp()
    return 255 * (gains * (rgb / 255) ** gammas).clamp(0, 1), truths


def train(detector: Detector, samples: FileDataset, epochs: int, bfloat16: bool) -> None:
    loader = DataLoader(samples, BATCH, shuffle=True, collate_fn=collate)
    optimizer = torch.optim.AdamW(detector.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 1e-3, epochs * len(loader))
    for epoch in range(epochs):
        total = 0.0
        for done, batch in enumerate(loader):
            if done % 10 == 0:
                tell(f"Epoch {epoch + 1} of {epochs}: batch {done + 1} of {len(loader)}")
            rgb, truths = augmented(batch["rgb"], batch["boxes"])
            with torch.autocast(DEVICE, torch.bfloat16, bfloat16):
                cells, logits, boxes = detector(rgb)
            images = zip(logits, boxes, truths, strict=True)
            loss = sum(loss_of(cells, *found, truth.to(DEVICE)) for *found, truth in images) / BATCH
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            total += loss.item()
        print(f"Epoch {epoch + 1}: loss {total / len(loader):.3f}", flush=True)


@torch.no_grad()
def detect(detector: Detector, rgb: Tensor) -> tuple[Tensor, Tensor]:
    """The scores and boxes of one image, the best first."""
    _, logits, boxes = detector.eval()(rgb[None])
    scores, cells = logits[0].sigmoid().topk(min(50, logits.shape[1]))
    best = boxes[0, cells]
    kept = overlaps_of(best, best).triu(1).amax(0) < 0.4  # unless a better one covers it
    return scores[kept].cpu(), best[kept].cpu()


def average_precision(detector: Detector, samples: FileDataset) -> float:
    """At an overlap of one half, and over 101 levels of recall, as COCO defines it."""
    results, count = [], 0
    for sample in samples:
        scores, boxes = detect(detector, sample["rgb"])
        overlaps, count = overlaps_of(boxes, sample["boxes"]), count + len(sample["boxes"])
        for score, row in zip(scores.tolist(), overlaps, strict=True):
            if is_right := bool((row >= 0.5).any()):
                overlaps[:, row.argmax()] = 0  # each object is found once
            results.append((score, is_right))
    right = torch.tensor([is_right for _, is_right in sorted(results, reverse=True)]).cumsum(0)
    precisions = right / torch.arange(1, len(right) + 1)
    reached = right / count >= torch.linspace(0, 1, 101)[:, None]
    return (precisions * reached).amax(1).mean().item()


def draw(detector: Detector, sets: list[FileDataset]) -> None:
    """A row of five images with objects, for each set."""
    _, height, width = sets[0][0]["rgb"].shape
    sheet = Image.new("RGB", (5 * width, len(sets) * height))
    for row, samples in enumerate(sets):
        spread = (samples[number] for number in torch.randperm(len(samples)).tolist())
        shown = (sample["rgb"] for sample in spread if len(sample["boxes"]))
        for column, rgb in zip(range(5), shown, strict=False):
            picture = Image.fromarray(rgb.permute(1, 2, 0).numpy())
            scores, boxes = detect(detector, rgb)
            for box in boxes[scores > LEAST_SCORE].tolist():
                ImageDraw.Draw(picture).rectangle(box, outline="yellow", width=2)
            sheet.paste(picture, (column * width, row * height))
    sheet.save("detections.png")
    tell("Wrote detections.png: its boxes in frames that it has not seen")


def learn(detector: Detector, first: str, others: list[str], epochs: int, bfloat16: bool) -> None:
    samples = FileDataset(first, "train", "rgb", ragged=True)
    detector.side.fill_(min(samples[0]["rgb"].shape[1:]))
    train(detector, samples, epochs, bfloat16)
    torch.save(detector.state_dict(), "detector.pt")
    tell("Wrote detector.pt: the weights")
    unseen = {f"{first}, test": FileDataset(first, "test", "rgb", ragged=True)}
    unseen |= {name: FileDataset(name, None, "rgb", ragged=True) for name in others}
    for name, samples in unseen.items():
        print(f"AP50 on {name}: {average_precision(detector, samples):.3f}")
    draw(detector, list(unseen.values()))


def search(detector: Detector, paths: list[str]) -> None:
    """Prints each photo's boxes, in its own pixels, and draws the photos in a row."""
    pictures = []
    for path in paths:
        with Image.open(path) as file:
            photo = ImageOps.exif_transpose(file).convert("RGB")
        small = ImageOps.cover(photo, (int(detector.side),) * 2)
        scores, boxes = detect(detector, torch.from_numpy(np.array(small)).permute(2, 0, 1))
        picture, sure = ImageOps.cover(photo, (1, 360)), scores > LEAST_SCORE
        print(f"{path}: {int(sure.sum())} found")
        for score, box in zip(scores[sure], boxes[sure] / small.width, strict=True):
            print(f"  score {score:.2f}, box {(box * photo.width).round().int().tolist()}")
            ImageDraw.Draw(picture).rectangle((box * picture.width).tolist(), None, "yellow", 3)
        pictures.append(picture)
    Image.fromarray(np.hstack(pictures)).save("found.png")
    tell("Wrote found.png: the photos, with their boxes")


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("datasets", nargs="*")
parser.add_argument("--photos", nargs="+", help="pictures to run detector.pt on")
parser.add_argument("--epochs", type=int, default=4)
parser.add_argument("--bfloat16", action="store_true", help="quicker, where the processor has it")
options = parser.parse_args()
if bool(options.datasets) == bool(options.photos):
    parser.error("give either datasets or --photos")

torch.manual_seed(0)
detector = Detector().to(DEVICE, memory_format=torch.channels_last)
if options.photos:
    detector.load_state_dict(torch.load("detector.pt", DEVICE, weights_only=True))
    search(detector, options.photos)
else:
    learn(detector, options.datasets[0], options.datasets[1:], options.epochs, options.bfloat16)
