debounce: {review: 600}
destructiveVerdicts: [close]
