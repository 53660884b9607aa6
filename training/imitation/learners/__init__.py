"""The kinds of model that can imitate. Each is imported only when it is asked for."""

from typing import NamedTuple


class Kind(NamedTuple):
    learner: str
    """A class in this folder, as `module:Class`, made from the recipe and a seed. See `Learner`."""
    needs_torch: bool = False
    sees_planes: bool = False


KINDS = {
    "rf": Kind("classifiers:Forest"),
    "cnn": Kind("cnn:Cnn", needs_torch=True, sees_planes=True),
    "logreg": Kind("linear:Logistic"),
    "knn": Kind("classifiers:Neighbours"),
    "tree": Kind("classifiers:Tree"),
}
