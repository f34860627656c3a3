// Loads the project's scripts in order, then the game, and says on the page what went wrong if anything does.
(async () => {
  const [loading, progress, status, facts] = ["loading", "progress", "status", "build"].map((id) => document.getElementById(id));
  const build = JSON.parse(facts.textContent);

  function stop(message) {
    loading.hidden = false;
    progress.hidden = true;
    status.textContent = message;
  }

  const loadScript = (src) => new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src} could not be loaded`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });

  // The size comes from the build, because a host that compresses does not send it. Compiling from
  // memory works whatever content type the host gives.
  async function download() {
    const response = await fetch(`game.wasm?v=${build.stamp}`);
    if (!response.ok) throw new Error(`game.wasm could not be loaded: the server answered ${response.status}`);
    const reader = response.body.getReader(), chunks = [];
    for (let received = 0, chunk; (chunk = (await reader.read()).value); ) {
      chunks.push(chunk);
      progress.value = (received += chunk.length) / build.size;
    }
    return new Blob(chunks).arrayBuffer();
  }

  async function loadScripts() {
    for (const src of [...build.scripts, `wasm_exec.js?v=${build.stamp}`]) await loadScript(src);
  }

  // Returns a function that gives the end of what the game has written to standard error.
  function watchErrors() {
    const write = globalThis.fs.writeSync, decoder = new TextDecoder();
    let tail = "";
    globalThis.fs.writeSync = function (fd, bytes) {
      if (fd === 2) tail = (tail + decoder.decode(bytes, { stream: true })).slice(-1500);
      return write.call(this, fd, bytes);
    };
    return () => tail;
  }

  try {
    if (location.protocol === "file:") throw new Error("it must come from a web server; try jengine web -serve");
    const [program] = await Promise.all([download(), loadScripts()]);
    status.textContent = "Starting…";
    const go = new Go(), errors = watchErrors();
    const { instance } = await WebAssembly.instantiate(program, go.importObject);
    go.exit = (code) => stop(code ? `The game stopped with an error.\n\n${errors()}` : "The game has ended. Reload the page to play again.");
    loading.hidden = true;
    await go.run(instance);
  } catch (error) {
    stop(`The game cannot run: ${error.message}`);
  }
})();
