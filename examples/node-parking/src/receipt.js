import { minutesBetween } from './clock.js';
import { fee } from './tariff.js';

export function receipt({ plate, arrival, departure }) {
  const cents = fee(minutesBetween(arrival, departure));
  return plate + ': ' + (cents / 100).toFixed(2) + ' EUR';
}
