package com.example.shop.shipping;

import static com.example.shop.Samples.KETTLE;
import static com.example.shop.Samples.TEA;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.example.shop.cart.Cart;
import org.junit.jupiter.api.Test;

class ParcelTest {
    @Test
    void smallOrderIsNotTooHeavy() {
        assertFalse(Parcel.pack(new Cart().add(TEA)).isTooHeavy());
    }

    @Test
    void weightIsRoundedUp() {
        Parcel parcel = Parcel.pack(new Cart().add(KETTLE));
        assertEquals(2, parcel.billableKilograms());
    }
}
