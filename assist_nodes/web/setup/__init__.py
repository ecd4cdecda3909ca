"""Setting the rules up by questionnaire."""
