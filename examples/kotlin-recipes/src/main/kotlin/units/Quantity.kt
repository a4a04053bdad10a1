package com.example.recipes.units

enum class Measure(val symbol: String, val factor: Int) {
    GRAM("g", 1),
    KILOGRAM("kg", 1000),
    PIECE("", 1);

    fun base(): Measure = if (this == KILOGRAM) GRAM else this
}

data class Quantity(val amount: Double, val measure: Measure) {
    init {
        require(amount >= 0) { "A quantity cannot be negative" }
    }

    fun inBaseMeasure() = Quantity(amount * measure.factor, measure.base())

    operator fun times(factor: Double) = copy(amount = amount * factor)

    operator fun plus(other: Quantity): Quantity {
        require(measure.base() == other.measure.base()) { "Cannot add $other to $this" }
        return Quantity(inBaseMeasure().amount + other.inBaseMeasure().amount, measure.base())
    }
}

fun String.toQuantity(): Quantity {
    val symbol = dropWhile { it.isDigit() || it == '.' }.trim()
    val measure = Measure.entries.first { it.symbol == symbol }
    return Quantity(removeSuffix(symbol).trim().toDouble(), measure)
}
