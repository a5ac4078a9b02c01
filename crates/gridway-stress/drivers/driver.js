// Calls a learner's function: driver.js SOURCE CLASS FUNCTION KINDS [ARGUMENTS ANSWER].
// Without the last two, this only checks that the source loads.
const fs = require("fs");
const vm = require("vm");
const [source, className, name, kinds, argumentsPath, answerPath] = process.argv.slice(2);

// As globals, LeetCode's containers give way to a learner's own of the same name.
if (className) Object.assign(globalThis, require("./containers.js"));

const lookUp = `\nreturn typeof ${name} === "function" ? ${name} : undefined;`;
const scope = { require, module: { exports: {} }, exports: {} };
const text = fs.readFileSync(source, "utf8") + lookUp;
const load = vm.compileFunction(text, Object.keys(scope), { filename: source });
const solution = load(...Object.values(scope));
if (!solution) {
  console.error(`${source} does not define \`${name}\``);
  process.exit(1);
}

if (argumentsPath) {
  // A list or a string comes as its length, then its items.
  const numbers = fs.readFileSync(argumentsPath, "utf8").split(" ").values();
  const many = (readItem) => Array.from({ length: read.Integer() }, readItem);
  const read = {
    Integer: () => Number(numbers.next().value),
    List: () => many(read.Integer),
    Matrix: () => many(read.List),
    Strings: () => read.Matrix().map((row) => Buffer.from(row).toString()),
  };
  const answer = solution(...kinds.split(",").map((kind) => read[kind]()));
  const shown = typeof answer === "number" || typeof answer === "bigint" ? answer : JSON.stringify(answer);
  fs.writeFileSync(answerPath, `${shown}\n`);
}
