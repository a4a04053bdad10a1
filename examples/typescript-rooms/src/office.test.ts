import { beforeEach, describe, expect, it } from 'vitest';
import { Office } from './office';
import { Room } from './room';
import { slot } from './time';

describe('Office', () => {
  let office: Office;

  beforeEach(() => {
    office = new Office([new Room('Hall', 20, 100), new Room('Nook', 4, 40)]);
  });

  it('picks the smallest room that fits', () => {
    expect(office.book(3, slot('09:00', '10:00')).room.name).toBe('Nook');
  });

  it('refuses a meeting when every room is taken', () => {
    office.book(10, slot('09:00', '10:00'));
    expect(() => office.book(10, slot('09:30', '10:30'))).toThrow('No room for 10 at 09:30');
  });

  it('frees a room that is cancelled', () => {
    office.cancel(office.book(3, slot('09:00', '10:00')));
    expect(office.book(3, slot('09:00', '10:00')).room.name).toBe('Nook');
  });

  describe('prices', () => {
    it.each([
      { from: '09:00', to: '10:00', price: 40 },
      { from: '09:00', to: '09:50', price: 40 },
      { from: '09:00', to: '09:10', price: 20 },
    ])('bills every started quarter of an hour from $from to $to', ({ from, to, price }) => {
      expect(office.book(2, slot(from, to)).price).toBe(price);
    });

    it('is cheaper in the evening', () => {
      expect(office.book(2, slot('18:00', '19:00')).price).toBe(30);
    });
  });
});
