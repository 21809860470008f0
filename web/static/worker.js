// Runs Python off the page's thread, and answers the messages of python.js one at a time.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const BUNDLE = "/bundle";
const UPLOADS = "/uploads";

async function start() {
  const [pyodide, bundle] = await Promise.all([
    loadPyodide({ env: { PYTHONPATH: `${BUNDLE}/packages`, PYTHONDONTWRITEBYTECODE: "1" } }),
    fetch("python.zip").then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(bundle, "zip", { extractDir: BUNDLE });
  pyodide.pyimport("importlib").invalidate_caches();
  const { Router } = pyodide.pyimport("holdem_audit._site.router");
  return { pyodide, router: Router(`${BUNDLE}/samples`, UPLOADS) };
}

let hasFileReaders = false;

async function installFileReaders(pyodide) {
  const archive = await (await fetch("file_readers.zip")).arrayBuffer();
  pyodide.unpackArchive(archive, "zip", { extractDir: `${BUNDLE}/packages` });
  pyodide.pyimport("importlib").invalidate_caches();
  hasFileReaders = true;
}

// A file that the browser cannot read is stored locked, so that the audit reports it.
async function store(FS, path, file) {
  const content = await file?.arrayBuffer().catch(() => null);
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, new Uint8Array(content ?? 0), { canOwn: true });
  if (!content) FS.chmod(path, 0);
}

const TASKS = {
  start() {},

  ask({ router }, { action, query }) {
    return JSON.parse(router.answer(action, query));
  },

  async replaceFiles({ pyodide, router }, { files }) {
    router.answer("audit-forget", "");
    pyodide.pyimport("shutil").rmtree(UPLOADS, true);
    for (const { path, file } of files) await store(pyodide.FS, `${UPLOADS}/${path}`, file);
    if (!hasFileReaders) await installFileReaders(pyodide);
  },
};

const started = start();
let queue = Promise.resolve();

async function carryOut({ id, task, details }) {
  try {
    postMessage({ id, value: await TASKS[task](await started, details) });
  } catch (error) {
    postMessage({ id, failure: String(error.message ?? error) });
  }
}

addEventListener("message", ({ data }) => {
  queue = queue.then(() => carryOut(data));
});
