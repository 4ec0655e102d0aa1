/** A target of a Makefile or a Justfile. */
export interface Recipe {
  needs: string[];
  lines: string[];
}

const ASSIGNMENT = /^(?:export +|override +)?([\w.-]+) *([:?+]|::)?= *(.*)$/;
const RULE = /^([^\s:#=][^:#=]*)::?(?!=)([^;#]*)(?:;(.*))?/;
const JUST_RULE = /^@?([\w-]+)(?: [^:]*)?:(?!=)([^#]*)/;
const DEFINITION = /^define +([\w.-]+).*\n([\s\S]*?)^endef/gm;
const REFERENCE = /\$\$|\$[({]([\w.-]+)[)}]|\$\(call +([\w.-]+)[^()]*\)|\{\{ *([\w-]+) *\}\}/g;
const DEEPEST = 5;
/** Variables that each name the next many times would fill any memory. */
const MOST_CHARACTERS_FILLED = 2_000_000;

const wordsIn = (text: string): string[] => text.match(/[^\s|&()]+/g) ?? [];

/** Both arms of a conditional are read, and a variable that is not plain text stays as it is written. */
export function readRecipes(source: string, tool: "make" | "just"): Map<string, Recipe> {
  const text = source.replaceAll("\r\n", "\n").replace(/\\\n\s*/g, " ");
  const variables = new Map([["MAKE", "make"]]);
  for (const [, name = "", body = ""] of text.matchAll(DEFINITION)) variables.set(name, body);
  const lines = text.replace(DEFINITION, "").split("\n");
  for (const line of lines) {
    const [, name, how, value = ""] = ASSIGNMENT.exec(line) ?? [];
    const own = tool === "just" ? value.replace(/^(["'])(.*)\1$/, "$2") : value.replace(/(?<!\s)\s+#.*/, "");
    if (name) variables.set(name, how === "+" ? `${variables.get(name) ?? ""} ${own}` : own);
  }
  let room = MOST_CHARACTERS_FILLED;
  const filled = (line: string, outer: string[] = []): string =>
    line.replace(REFERENCE, (whole, plain, called, braced) => {
      const name: string = plain ?? called ?? braced;
      const value = room > 0 && outer.length < DEEPEST && !outer.includes(name) ? variables.get(name) : undefined;
      room -= value?.length ?? 0;
      return value === undefined ? whole.replace("$$", "$") : filled(value, [...outer, name]);
    });

  const recipes = new Map<string, Recipe>();
  let open: Recipe[] = [];
  const add = (line: string): void => {
    for (const recipe of open) recipe.lines.push(filled(line).replace(/^[\s@+-]+/gm, ""));
  };
  for (const line of lines) {
    if ((tool === "make" ? /^\t/ : /^[ \t]/).test(line)) add(line);
    else if (!ASSIGNMENT.test(line)) {
      const [, names, needs = "", inline] = (tool === "make" ? RULE : JUST_RULE).exec(line) ?? [];
      if (!names) continue;
      open = wordsIn(filled(names)).map((name) => {
        const recipe = recipes.get(name) ?? { needs: [], lines: [] };
        recipes.set(name, recipe);
        if (!needs.includes("=")) recipe.needs.push(...wordsIn(filled(needs)));
        return recipe;
      });
      if (inline) add(inline);
    }
  }
  return recipes;
}
