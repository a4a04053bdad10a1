import { overlaps, type Slot } from './time';

export class Room {
  private readonly bookings: Slot[] = [];

  constructor(
    readonly name: string,
    readonly seats: number,
    readonly hourlyRate: number,
  ) {}

  isFree(wanted: Slot): boolean {
    return !this.bookings.some((booked) => overlaps(booked, wanted));
  }

  reserve(wanted: Slot): void {
    if (!this.isFree(wanted)) throw new Error(`${this.name} is taken`);
    this.bookings.push(wanted);
  }

  release = (booked: Slot): void => {
    this.bookings.splice(this.bookings.indexOf(booked), 1);
  };
}
