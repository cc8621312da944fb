import torch
from launchers import launch

launch(torch.empty(1, device="cuda"), torch.empty(1))
