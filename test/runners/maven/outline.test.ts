import { describe, expect, it } from 'vitest';
import { outlineOf } from '../../../src/runners/maven/outline.js';

const SOURCE = `package shop;
import java.util.Date;
import java.util.List;
/** A cart. */
public class Cart {
  private static final int BASE = 2;
  private static final int OWN = 7;
  public static final int LIMIT = BASE * 5;
  public static final String NAME = "a  b";
  static final Object LOCK = List.of(1);
  public Cart() { size(3); }
  public Date due(int days) { return new Date(days + OWN); }
  private int size(int count) { return count; }
}`;

const keepsOutline = async (from, to, source = SOURCE) => {
  expect(source).toContain(from);
  return (await outlineOf(source)) === (await outlineOf(source.replace(from, to)));
};

describe("a Java file's outline", () => {
  it.each([
    ["a method's body", 'days + OWN', 'days'],
    ["a constructor's body", 'size(3)', 'size(4)'],
    ['a comment', 'A cart', 'A trolley'],
    ['a private method', 'size(int count)', 'size(int count, int... more)'],
    ['a private constant that only code uses', 'OWN = 7', 'OWN = 8'],
    ['an import that only code uses', 'java.util.List', 'other.List'],
    ['a value that is no constant', 'List.of(1)', 'List.of(2)'],
  ])('leaves out %s', async (_, from, to) => {
    expect(await keepsOutline(from, to)).toBe(true);
  });

  it.each([
    ['a signature', 'due(int days)', 'due(long days)'],
    ['an annotation', 'public Date', '@Deprecated public Date'],
    ['a constant', 'BASE * 5', 'BASE * 6'],
    ['the spaces in a constant', '"a  b"', '"a b"'],
    ['a private constant behind a public one', 'BASE = 2', 'BASE = 3'],
    ['an import that a signature uses', 'java.util.Date', 'java.sql.Date'],
    ['who may call a method', 'private int size', 'int size'],
  ])('holds %s', async (_, from, to) => {
    expect(await keepsOutline(from, to)).toBe(false);
  });

  it('holds private fields where Lombok may expose them', async () => {
    expect(
      await keepsOutline('OWN = 7', 'MINE = 7', SOURCE.replace('public class', '@lombok.Data class')),
    ).toBe(false);
  });

  it('is not known for a file that does not parse', async () => {
    expect(await outlineOf('class Cart { int')).toBeUndefined();
  });
});
