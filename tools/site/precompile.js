// node precompile.js WHEEL FOLDER writes python_stdlib.zip and numpy.zip for the page.
// Compiling is most of Python's start, so the modules that every start imports are compiled here,
// by the Python that will run them. NumPy's tests and its files for compilers are left out.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [wheel, folder] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.FS.writeFile("/wheel.zip", readFileSync(wheel));
pyodide.runPython(`
import py_compile, sys, zipfile

zipfile.ZipFile("/wheel.zip").extractall("/wheel")
sys.path.append("/wheel")
import fractions, numpy.random, pkgutil, statistics

imported = {getattr(module, "__file__", None) for module in sys.modules.values()}


def repack(source, imported_from, target):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            if "/tests/" in name or not (name.endswith((".py", ".so")) or "license" in name.lower()):
                continue
            content = old.read(name)
            if name.endswith(".py") and f"{imported_from}/{name}" in imported:
                compiled = py_compile.compile(
                    old.extract(name, "/tmp"), dfile=name, doraise=True, optimize=2,
                    invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
                )
                name, content = name + "c", open(compiled, "rb").read()
            new.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


stdlib = next(path for path in sys.path if path.endswith(".zip"))
repack(stdlib, stdlib, "/python_stdlib.zip")
repack("/wheel.zip", "/wheel", "/numpy.zip")
`);
for (const name of ["python_stdlib.zip", "numpy.zip"]) {
  writeFileSync(join(folder, name), pyodide.FS.readFile(`/${name}`));
}
