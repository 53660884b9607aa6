"""In place of PyInstaller's own hook, which takes every module, test and tool that torch has."""

from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, collect_submodules, get_package_paths

_TORCH = Path(get_package_paths("torch")[1])
_CONFIGS = [
    ".".join(path.relative_to(_TORCH.parent).with_suffix("").parts)
    for path in _TORCH.rglob("*.py")
    if b"install_config_module(" in path.read_bytes()
]

# As files, the two programs of a Windows build share them. Some read their own source.
module_collection_mode = {"torch": "pyc"} | dict.fromkeys(
    ["torch.nn", "torch.functional", *_CONFIGS], "pyz+py"
)
bindepend_symlink_suppression = ["**/torch/lib/*.so*"]

# These are imported by name, or from C++.
hiddenimports = collect_submodules("torch._dynamo.polyfills") + collect_submodules("torch.onnx")
binaries = [
    (source, folder)
    for source, folder in collect_dynamic_libs(
        "torch", search_patterns=["*.dll", "*.dylib", "*.so*"]
    )
    if Path(folder) == Path("torch/lib") and "test" not in Path(source).name
]
# Importing torch checks that this is there, except on Windows.
datas = [(str(path), "torch/bin") for path in _TORCH.glob("bin/torch_shm_manager")]
