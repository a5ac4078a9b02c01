// The panel of rules. Common options have a control each, and any other can be added by name.
import type { Setting } from "./doc";
import { byId, create } from "./dom";
import { declared, isSwitch } from "./options";

type Control = HTMLInputElement | HTMLSelectElement;

/** Changes a copy of the settings in place. */
export type Change = (settings: Setting[]) => void;

export class RulesPanel {
  private readonly controls = [...byId("rules").querySelectorAll<Control>("[name]")];
  private shown = "";

  constructor(private readonly apply: (change: Change) => void) {
    for (const control of this.controls) {
      control.addEventListener("change", () => apply((settings) => replace(settings, control)));
    }
    const [name, value] = [byId<Control>("option-name"), byId<HTMLInputElement>("option-value")];
    for (const option of declared.values()) {
      if (!option.isOffered || this.hasControl(option.name)) continue;
      name.append(create("option", { title: option.help }, option.name));
    }
    name.addEventListener("change", () => {
      const option = declared.get(name.value);
      value.placeholder = option?.isPlace ? "X or 2,5" : (option?.placeholder ?? "");
      value.required = !isSwitch(name.value);
    });
    byId("add-option").addEventListener("submit", (event) => {
      event.preventDefault();
      apply((settings) => settings.push({ name: name.value, value: value.value, on: true }));
      value.value = "";
    });
  }

  show(settings: Setting[]): void {
    // Left alone while nothing changes, so that what is being typed stays.
    if (this.shown === JSON.stringify(settings)) return;
    this.shown = JSON.stringify(settings);
    for (const control of this.controls) {
      const value = settings.findLast(({ name, on }) => on && name === control.name)?.value;
      if (isCheckbox(control)) control.checked = value !== undefined && value !== "false";
      else control.value = value ?? "";
      if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.value = "";
    }
    const chips = [...settings.entries()].filter(([, { name }]) => !this.hasControl(name));
    const list = byId("places");
    const focused = [...list.querySelectorAll("input")].findIndex((box) => box.matches(":focus"));
    list.replaceChildren(...chips.map(([at, setting]) => this.chip(at, setting)));
    list.querySelectorAll("input")[focused]?.focus();
  }

  private hasControl(name: string): boolean {
    return name === "format" || this.controls.some((control) => control.name === name);
  }

  private chip(at: number, { name, value, on }: Setting): HTMLElement {
    const onchange = (): void => this.apply((all) => all.splice(at, 1, { name, value, on: !on }));
    const box = create("input", { type: "checkbox", checked: on, onchange });
    return create("label", { className: "chip" }, box, name, create("code", {}, value));
  }
}

function isCheckbox(control: Control): control is HTMLInputElement {
  return control.type === "checkbox";
}

function replace(settings: Setting[], control: Control): void {
  const { name } = control;
  const others = settings.filter((setting) => setting.name !== name);
  const isSet = isCheckbox(control) ? control.checked : control.value !== "";
  if (isSet) others.push({ name, value: isCheckbox(control) ? "" : control.value, on: true });
  settings.splice(0, settings.length, ...others);
}
