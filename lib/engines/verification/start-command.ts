type Guess = (text: string) => string | null;

function packageScript(text: string): string | null {
  try {
    const { scripts = {} } = JSON.parse(text);
    const name = ["start", "serve", "dev"].find((each) => typeof scripts[each] === "string");
    return name ? `npm ${name === "start" ? name : `run ${name}`}` : null;
  } catch {
    return null;
  }
}

/** The surest first. */
const GUESSES: Record<string, Guess> = {
  Procfile: (text) => /^web:[ \t]*(\S.*)$/m.exec(text)?.[1]?.trim() ?? null,
  "package.json": packageScript,
  "manage.py": () => 'python3 manage.py runserver --noreload "127.0.0.1:$PORT"',
  "config.ru": () => 'bundle exec rackup --port "$PORT"',
  "main.go": () => "go run .",
  "server.js": () => "node server.js",
  "server.mjs": () => "node server.mjs",
};

export const START_SOURCES = Object.keys(GUESSES);

/** A line that probably starts the application, from the texts of those of `START_SOURCES` that exist. */
export function suggestStart(read: (name: string) => string | undefined): string | null {
  for (const [name, guess] of Object.entries(GUESSES)) {
    const text = read(name);
    const line = text === undefined ? null : guess(text);
    if (line) return line;
  }
  return null;
}
