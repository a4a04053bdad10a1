import { priceOf } from './billing';
import type { Room } from './room';
import { formatTime, type Slot } from './time';

export interface Booking {
  room: Room;
  slot: Slot;
  price: number;
}

export class Office {
  constructor(private readonly rooms: readonly Room[]) {}

  book(people: number, slot: Slot): Booking {
    const room = this.smallestFreeRoom(people, slot);
    if (!room) throw new Error(`No room for ${people} at ${formatTime(slot.start)}`);
    room.reserve(slot);
    return { room, slot, price: priceOf(room, slot) };
  }

  cancel({ room, slot }: Booking): void {
    room.release(slot);
  }

  private smallestFreeRoom(people: number, slot: Slot): Room | undefined {
    return this.rooms.filter((room) => room.seats >= people && room.isFree(slot)).sort((a, b) => a.seats - b.seats)[0];
  }
}
