import type { Room } from './room';
import { duration, parseTime, type Slot } from './time';

const QUARTER_HOUR = 15;
const EVENING = parseTime('18:00');
const EVENING_DISCOUNT = 0.25;

function billedMinutes(booked: Slot): number {
  const quarters = Math.floor(duration(booked) / QUARTER_HOUR);
  return Math.max(2, quarters) * QUARTER_HOUR;
}

function rateFor(room: Room, booked: Slot): number {
  return booked.start >= EVENING ? room.hourlyRate * (1 - EVENING_DISCOUNT) : room.hourlyRate;
}

export function priceOf(room: Room, booked: Slot): number {
  return (rateFor(room, booked) * billedMinutes(booked)) / 60;
}
