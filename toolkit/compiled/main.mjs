// Lets Node run a compiled game as an engine. In a browser, or when it is imported, this does nothing.

import { register } from "../javascript/games.mjs";
import { serve } from "../javascript/serve.mjs";

export async function serveIfRun(game, url) {
  const { process } = globalThis;
  if (!process?.versions?.node || !process.argv[1]) return;
  const [{ realpathSync }, { fileURLToPath }] = await Promise.all([import("node:fs"), import("node:url")]);
  const real = (path) => {
    try {
      return realpathSync(path);
    } catch {
      return path;
    }
  };
  if (!url.startsWith("file:") || real(process.argv[1]) !== real(fileURLToPath(url))) return;
  register(game.name, game);
  await serve(process);
}
