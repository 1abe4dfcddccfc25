// Data fields, models and rolls. The fields and their options are those of draw-steel's src/module/data/actor.
import { clone, isObject, only, strict } from "./basics.mjs";

class NumberField {
  constructor(options) {
    only("NumberField", options, ["required", "nullable", "integer", "min", "initial"]);
    this.options = options;
  }

  clean(value = this.options.initial) {
    if (!Number.isInteger(value) || value < this.options.min) throw new Error(`${value} is not a valid number here`);
    return value;
  }
}

// crucible module/models/actor-base.mjs
class ObjectField {
  clean(value = {}) {
    if (!isObject(value)) throw new Error("must be an object");
    return value;
  }
}

class SchemaField {
  constructor(fields) {
    this.fields = fields;
  }

  clean(value = {}) {
    only("This schema", value, Object.keys(this.fields));
    return Object.fromEntries(Object.entries(this.fields).map(([key, field]) => [key, field.clean(value[key])]));
  }
}

export const fields = strict("fields", { NumberField, ObjectField, SchemaField });

// In `CONFIG.Actor.dataModels`: crucible crucible.mjs.
export class TypeDataModel {}

export function cleanSystem(type, system) {
  const model = CONFIG.Actor.dataModels[type];
  return model ? new SchemaField(model.defineSchema()).clean(system) : {};
}

/**
 * A `FilePathField` takes a path with a picture's extension, and no data URL (types, common/data/fields and constants).
 * Foundry's own default token is an SVG file.
 */
export function checkPictures({ img, texture, prototypeToken, background, levels = [] }) {
  const paths = [img, ...[texture, prototypeToken?.texture, background].map((picture) => picture?.src)];
  for (const path of paths.filter(Boolean)) {
    const valid = /\.(apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)(\?.*)?$/i.test(path) && !path.startsWith("data:");
    if (!valid) throw new Error(`${path.slice(0, 60)} does not have a valid file extension`);
  }
  levels.forEach(checkPictures);
}

// `fromData`: crucible module/dice/group-check.mjs. The fields: types, client/dice/{roll,terms}.
export class Roll {
  static fromData(data) {
    only("Roll", data, ["class", "options", "dice", "formula", "terms", "total", "evaluated"]);
    const [dice, numbers] = ["Die", "NumericTerm"].map((kind) => data.terms.filter((term) => term.class === kind));
    const written = ({ operator, number, faces }) => operator ?? (faces ? `${number}d${faces}` : number);
    const bonus = numbers.reduce((sum, { number }) => sum + number, 0);
    const results = dice.flatMap(({ faces, results }) => results.map((result) => ({ ...result, faces })));
    const sound =
      [data, ...data.terms].every((part) => part.evaluated === true && part.options) &&
      data.terms.every((term, place) => (place % 2 ? /^OperatorTerm$/ : /^(Die|NumericTerm)$/).test(term.class)) &&
      results.every(({ result, faces }) => result >= 1 && result <= faces) &&
      data.formula === data.terms.map(written).join(" ") &&
      data.total === results.reduce((sum, { result, active }) => sum + (active ? result : 0), bonus);
    if (!sound) throw new Error(`Not an evaluated roll: ${JSON.stringify(data)}`);
    return strict("Roll", { total: data.total, dice, toJSON: () => clone(data) });
  }
}
