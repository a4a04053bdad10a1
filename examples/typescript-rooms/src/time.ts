/** Minutes since midnight. */
export interface Slot {
  start: number;
  end: number;
}

export function parseTime(text: string): number {
  const [hours = NaN, minutes = NaN] = text.split(':').map(Number);
  if (!(hours < 24 && minutes < 60)) throw new RangeError(`Not a time: ${text}`);
  return hours * 60 + minutes;
}

const twoDigits = (value: number): string => String(value).padStart(2, '0');

export const formatTime = (minutes: number): string =>
  `${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;

export function slot(from: string, to: string): Slot {
  const [start, end] = [parseTime(from), parseTime(to)];
  if (end <= start) throw new RangeError(`${to} is not after ${from}`);
  return { start, end };
}

export const duration = ({ start, end }: Slot): number => end - start;

export function overlaps(a: Slot, b: Slot): boolean {
  return a.start < b.end && b.start < a.end;
}
