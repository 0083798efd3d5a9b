// Writes the least that makes an xlsx workbook of one sheet.
import { crc32, deflateRawSync } from "node:zlib";

/** Little-endian numbers, each with its size in bytes. @param {[number, number][]} fields */
function pack(...fields) {
  const field = ([value, size]) => {
    const bytes = Buffer.alloc(size);
    bytes.writeUIntLE(value, 0, size);
    return bytes;
  };
  return Buffer.concat(fields.map(field));
}

/** A zip archive, as PKWARE's APPNOTE lays it out. @param {Record<string, string>} parts */
function zip(parts) {
  const [files, directory] = [[], []];
  let offset = 0;
  for (const [path, text] of Object.entries(parts)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(text)];
    const data = deflateRawSync(bytes, { level: 1 });
    const sizes = pack([crc32(bytes), 4], [data.length, 4], [bytes.length, 4], [name.length, 2], [0, 2]);
    const entry = Buffer.concat([pack([20, 2], [0, 2], [8, 2], [0x210000, 4]), sizes]);
    const file = Buffer.concat([pack([0x04034b50, 4]), entry, name, data]);
    files.push(file);
    directory.push(pack([0x02014b50, 4], [20, 2]), entry, Buffer.alloc(10), pack([offset, 4]), name);
    offset += file.length;
  }
  const [listing, count] = [Buffer.concat(directory), files.length];
  const end = pack([0x06054b50, 4], [0, 4], [count, 2], [count, 2], [listing.length, 4], [offset, 4], [0, 2]);
  return Buffer.concat([...files, listing, end]);
}

/** @param {string} kind @param {string} target */
function relation(kind, target) {
  const type = `http://schemas.openxmlformats.org/officeDocument/2006/relationships/${kind}`;
  return `<Relationships><Relationship Id="r1" Target="${target}" Type="${type}"/></Relationships>`;
}

/** @param {(string | number)[]} values @param {number} [line] */
export function row(values, line) {
  const cell = (value) =>
    typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="str"><v>${value}</v></c>`;
  return `<row${line ? ` r="${line}"` : ""}>${values.map(cell).join("")}</row>`;
}

/**
 * Spaces bring the sheet's part, and the workbook's, up to the sizes given.
 * @param {string} rows @param {{ sheetBytes?: number, bookBytes?: number }} sizes
 */
export function xlsx(rows, { sheetBytes = 0, bookBytes = 0 } = {}) {
  const book = '<workbook><sheets><sheet name="A" r:id="r1"/></sheets></workbook>';
  return zip({
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/1.xml"),
    "xl/workbook.xml": book.padEnd(bookBytes),
    "xl/worksheets/1.xml": `<worksheet><sheetData>${rows}</sheetData></worksheet>`.padEnd(sheetBytes),
  });
}
