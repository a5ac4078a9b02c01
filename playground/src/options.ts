// The options that the engine declares. The page asks for them before it shows anything.
import type { Engine } from "./engine";
import type { Declared } from "./protocol";

export const declared = new Map<string, Declared>();

export async function learnOptions(engine: Engine): Promise<void> {
  const { options } = await engine.call("options", {});
  for (const option of options) declared.set(option.name, option);
}

/** Whether an option takes no value. */
export function isSwitch(name: string): boolean {
  return declared.get(name)?.placeholder === "";
}
