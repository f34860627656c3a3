// Loads the project's scripts in order, then the game, and says on the page what went wrong if anything does.
(async () => {
  const [loading, progress, status, cause, notices, noticeTemplate, facts] =
    ["loading", "progress", "status", "cause", "notices", "notice", "build"].map((id) => document.getElementById(id));
  const build = JSON.parse(facts.textContent);

  // What the player is told of each kind of problem that the game goes on after.
  const noticeTexts = new Map([
    ["error", "Part of the game has stopped working. If you cannot go on, reload the page."],
    ["storage-full", "The game could not save, because the browser's storage for this site is full. Your earlier saves are safe."],
    ["storage-blocked", "The game could not save, because the browser does not let this page store anything. " +
      "Allow cookies and site data for it, then reload the page."],
  ]);
  const noGraphicsText = "This game needs WebGL 2, which this browser lacks or has turned off. " +
    "Turn on graphics acceleration in its settings, or try another browser.";
  const noticed = new Set(); // the kinds of problem so far

  // Covers the game with a message. The detail is for the game's maker, and is folded away.
  function stop(message, detail = "") {
    if (document.fullscreenElement) document.exitFullscreen();
    loading.hidden = false;
    progress.hidden = true;
    status.textContent = message;
    cause.hidden = !detail;
    cause.querySelector("pre").textContent = detail;
    notices.replaceChildren();
  }

  // Shows a notice over the running game. Each kind is shown once, since a fault may repeat in every frame.
  function onProblem({ detail: problem }) {
    if (noticed.has(problem.kind)) return;
    noticed.add(problem.kind);
    if (!noticeTexts.has(problem.kind)) return;
    const notice = noticeTemplate.content.firstElementChild.cloneNode(true);
    notice.querySelector("p").textContent = noticeTexts.get(problem.kind);
    notice.querySelector("pre").textContent = problem.cause;
    notice.querySelector("button").onclick = () => notice.remove();
    notice.onclick = () => document.querySelector('canvas[tabindex="1"]')?.focus(); // gives the keyboard back to the game
    notices.append(notice);
  }

  function onExit(code, printed) {
    if (code === 0) stop("The game has ended. Reload the page to play again.");
    else if (noticed.has("no-graphics")) stop(noGraphicsText, printed);
    else stop("The game stopped with an error. Reload the page to try again.", printed);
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

  if (location.protocol === "file:") {
    stop("The game cannot run from a file. Open it from a website.", "Its maker can preview it with: jengine web -serve");
    return;
  }
  if (!globalThis.WebAssembly) {
    stop("This game needs WebAssembly, which this browser lacks or has turned off. Try another browser.");
    return;
  }
  try {
    const [program] = await Promise.all([download(), loadScripts()]);
    status.textContent = "Starting…";
    const go = new Go(), errors = watchErrors();
    const { instance } = await WebAssembly.instantiate(program, go.importObject);
    go.env.JENGINE_PROGRAM = build.program;
    go.exit = (code) => onExit(code, errors());
    addEventListener("jengine-problem", onProblem); // after the project's scripts, so that theirs hear first
    loading.hidden = true;
    await go.run(instance);
  } catch (error) {
    stop(`The game cannot run: ${error.message}`);
  }
})();
